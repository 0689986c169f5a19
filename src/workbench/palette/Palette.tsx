import { Dialog, DialogSurface } from '@fluentui/react-components';
import { Command } from 'cmdk';
import { observer } from 'mobx-react-lite';
import { useContext, useEffect, useState, type ReactNode } from 'react';
import type { Fields } from '../../core';
import { PREFERENCES } from '../../services';
import { go, ServicesContext, useRun, useService, useT } from '../kit';
import { describeArguments, type Argument } from '../kit/arguments';
import { groupsFor, isSetter, MAX_RECENT, ranked, settingEntries, type Entry } from './entries';
import styles from './palette.module.css';
import { PaletteList, Row } from './PaletteList';
import { Prompt } from './Prompt';
import { PALETTE, recentEntries } from './state';

/** A chosen entry on its way to being run. Without `asking`, the user is choosing which setting to change. */
interface Step {
  entry: Entry;
  args: Fields;
  asking?: Argument;
}

const Search = observer(function Search({
  within,
  onChoose,
  onBack,
}: {
  within?: Entry;
  onChoose(entry: Entry): void;
  onBack(): void;
}): ReactNode {
  const [get, t] = [useContext(ServicesContext), useT()];
  const [query, setQuery] = useState('');
  const groups = within
    ? [{ title: 'palette.settings', entries: ranked(settingEntries(get, within.command), query) }]
    : groupsFor(get, query, get(PREFERENCES).get(recentEntries));
  return (
    <PaletteList
      trail={within && [within.title]}
      placeholder={t(within ? 'common.choose' : 'palette.placeholder')}
      query={query}
      onQuery={setQuery}
      onBack={onBack}
    >
      {groups
        .filter(({ entries }) => entries.length)
        .map(({ title, entries }) => (
          <Command.Group key={title} heading={t(title)}>
            {entries.map((entry) => (
              <Row key={entry.id} {...entry} onSelect={() => onChoose(entry)} />
            ))}
          </Command.Group>
        ))}
    </PaletteList>
  );
});

const Steps = observer(function Steps(): ReactNode {
  const [palette, preferences, run] = [useService(PALETTE), useService(PREFERENCES), useRun()];
  const [steps, setSteps] = useState<Step[]>([]);
  const step = steps.at(-1);

  const advance = (entry: Entry, args: Fields): void => {
    const wanted = entry.argument
      ? [entry.argument]
      : describeArguments(entry.command).filter(({ required }) => required);
    const asking = wanted.find(({ name }) => !(name in args));
    if (asking || (!entry.argument && isSetter(entry.command))) return setSteps([...steps, { entry, args, asking }]);
    if (entry.command !== go)
      preferences.set(recentEntries, [...new Set([entry.id, ...preferences.get(recentEntries)])].slice(0, MAX_RECENT));
    palette.close();
    run(entry.command, args);
  };
  const back = (): void => setSteps(steps.slice(0, -1));

  if (!step?.asking)
    return (
      <Search
        key={steps.length}
        within={step?.entry}
        onChoose={(entry) => advance(entry, entry.args ?? {})}
        onBack={back}
      />
    );
  const { entry, args, asking } = step;
  return (
    <Prompt
      key={steps.length}
      command={entry.command}
      argument={asking}
      args={args}
      onAnswer={(value) => advance(entry, { ...args, [asking.name]: value })}
      onBack={back}
    />
  );
});

export const Palette = observer(function Palette(): ReactNode {
  const [palette, t] = [useService(PALETTE), useT()];
  const { isOpen } = palette;
  useEffect(() => {
    if (!isOpen) palette.restoreFocus();
  }, [palette, isOpen]);
  if (!isOpen) return null;
  return (
    <Dialog open surfaceMotion={null} onOpenChange={() => palette.close()}>
      <DialogSurface
        className={styles.surface}
        backdrop={{ className: styles.backdrop }}
        aria-label={t('palette.open')}
      >
        <Steps />
      </DialogSurface>
    </Dialog>
  );
});
