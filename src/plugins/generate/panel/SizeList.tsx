import { Button, Input } from '@fluentui/react-components';
import { AddRegular, DismissRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type SyntheticEvent, type ReactNode } from 'react';
import { toMessage, type Message } from '../../../contracts/message';
import { COMMANDS, isEqual } from '../../../core';
import { OPEN_MODEL } from '../../../services';
import {
  CommandButton,
  List,
  RefusalNote,
  Section,
  typedControl,
  useDerived,
  useRefusal,
  useRun,
  useService,
  useSkuWarning,
  useT,
} from '../../../workbench/kit';
import { show } from '../../variants/model';
import { findSize, formatSize } from '../contract/dimensions';
import type { Kind } from '../contract/generation';
import styles from './panel.module.css';
import { offerSize, resize, withdrawSize } from './size-actions';
import { offeredSizes, type PhotoSize } from './sizes';

const SizeRow = observer(function SizeRow({ row, place }: { row: PhotoSize; place: number }): ReactNode {
  const { scene, typed } = useService(OPEN_MODEL);
  const commands = useService(COMMANDS);
  const readOnly = useRefusal(resize) !== undefined;
  const t = useT();
  const run = useRun();
  const { index, size, name, sku } = row;
  const label = t('generate.sizeOf', { number: place + 1 });
  const written = isEqual(findSize(name), size) ? name : formatSize(size);
  const field = typedControl(typed, `${resize.id} ${index}`, written, (text) => ({
    label,
    commit: () => commands.execute(resize, { size: text, index }),
  }));
  return (
    <li className={styles.size} aria-current={scene?.variant === index}>
      <Input
        {...field.input}
        aria-label={label}
        input={{ dir: 'ltr' }}
        maxLength={200}
        readOnly={readOnly}
        onFocus={() => commands.find(show.id) && run(show, { index })}
      />
      {!readOnly && (
        <CommandButton command={withdrawSize} args={{ index }} icon={DismissRegular} iconOnly appearance="subtle" />
      )}
      {sku && (
        <small>
          <bdi>{sku}</bdi>
        </small>
      )}
      <RefusalNote of={field} />
    </li>
  );
});

const NewSize = observer(function NewSize(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const [size, setSize] = useState('');
  const [sku, setSku] = useState('');
  const [refusal, setRefusal] = useState<Message>();
  const [busy, setBusy] = useState(false);
  const shared = useSkuWarning(sku, useService(OPEN_MODEL).id);
  const add = async (event: SyntheticEvent): Promise<void> => {
    event.preventDefault();
    if (busy || !size.trim()) return;
    setBusy(true);
    try {
      await commands.execute(offerSize, { size, sku });
      setSize('');
      setSku('');
    } catch (error) {
      setRefusal(toMessage(error));
    }
    setBusy(false);
  };
  return (
    <form className={styles.added} onSubmit={(event) => void add(event)} onInput={() => setRefusal(undefined)}>
      <Input
        aria-label={t('generate.newSize')}
        aria-invalid={refusal !== undefined}
        input={{ dir: 'ltr' }}
        maxLength={200}
        placeholder={t('generate.newSize')}
        value={size}
        onChange={(_, { value }) => setSize(value)}
      />
      <Input
        dir="auto"
        aria-label={t('generate.newSku')}
        maxLength={100}
        placeholder={t('generate.field.sku')}
        value={sku}
        onChange={(_, { value }) => setSku(value)}
      />
      <Button
        type="submit"
        icon={<AddRegular />}
        aria-label={t('generate.offerSize')}
        title={t('generate.offerSize')}
        disabledFocusable={busy || !size.trim()}
      />
      <RefusalNote of={{ refusal: refusal ?? shared }} />
    </form>
  );
});

export const SizeList = observer(function SizeList({ kind }: { kind: Kind }): ReactNode {
  const sizes = useDerived(offeredSizes);
  const mayAdd = useRefusal(offerSize) === undefined;
  const t = useT();
  return (
    <Section title={t(`generate.sizes.${kind}`)}>
      <List gap="XS">
        {sizes.map((row, place) => (
          <SizeRow key={row.index} row={row} place={place} />
        ))}
      </List>
      {mayAdd && <NewSize />}
    </Section>
  );
});
