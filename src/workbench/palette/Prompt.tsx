import { CheckboxCheckedFilled, CheckboxUncheckedRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type ReactNode } from 'react';
import { I18N } from '../../services';
import { fieldLabel, ServicesContext } from '../kit';
import type { Argument } from '../kit/arguments';
import { shownValue } from '../kit/call-labels';
import { best, scorer } from './matching';
import { PaletteList, Row } from './PaletteList';
import { PAGE } from './results';
import type { Call } from './state';
import { currentValues, expectation, optionsOf, typedValue, valueWith } from './values';

interface Props extends Call {
  argument: Argument;
  onAnswer(value: unknown): void;
  onBack(): void;
}

/** Asks for one argument in the way that its schema suggests. An edit shows the value before it is confirmed. */
export const Prompt = observer(function Prompt({ command, args, argument, onAnswer, onBack }: Props): ReactNode {
  const get = useContext(ServicesContext);
  const i18n = get(I18N);
  const { name, kind } = argument;
  const [query, onQuery] = useState('');
  const [pages, setPages] = useState(1);
  // Read once, before a preview can change them.
  const [{ current, options }] = useState(() => ({
    current: currentValues(get, command)[name],
    options: optionsOf(get, command, argument),
  }));
  const frame = { trail: [i18n.t(command.id), fieldLabel(i18n, command, name)], query, onQuery, onBack };
  const answering = (value: unknown): { preview: Call; onSelect(): void } => ({
    preview: { command, args: { ...args, [name]: value } },
    onSelect: () => onAnswer(value),
  });

  if (options) {
    const limit = pages * PAGE;
    const shown = query.trim() ? best(options, scorer(query), limit).map(({ item }) => item) : options.slice(0, limit);
    const ticked = (value: unknown): boolean => (current as unknown[] | undefined)?.includes(value) ?? false;
    return (
      <PaletteList {...frame} placeholder={i18n.t('common.choose')} onNearEnd={() => setPages(pages + 1)}>
        {shown.map(({ value, label }, at) => (
          <Row
            key={at}
            row={String(at)}
            title={label}
            icon={kind !== 'choices' ? undefined : ticked(value) ? CheckboxCheckedFilled : CheckboxUncheckedRegular}
            detail={value === current ? i18n.t('palette.current') : undefined}
            {...answering(valueWith(argument, current, value))}
          />
        ))}
      </PaletteList>
    );
  }

  const { value, valid = false } = typedValue(get, command, argument, query.trim()) ?? {};
  const expected = expectation(get, command, argument, query);
  const typed = kind === 'text' ? query.trim() : shownValue(get, command, argument, value);
  const now = shownValue(get, command, argument, current);
  return (
    <PaletteList {...frame} placeholder={expected}>
      <Row
        key={String(valid)}
        row="answer"
        title={valid ? i18n.t('palette.use', { value: typed }) : expected}
        detail={now && i18n.t('palette.now', { value: now })}
        disabled={!valid}
        {...answering(value)}
      />
    </PaletteList>
  );
});
