import { Field, Input } from '@fluentui/react-components';
import { AddRegular, DismissRegular, ImageAddRegular, ImageRegular, WarningRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useId, useState, type ReactNode } from 'react';
import { KINDS } from './contract/generation';
import { describeNote, isDoubt } from './contract/notes';
import { baseName } from '../../contracts/files';
import { foldCase } from '../../contracts/letter-case';
import { skuWarnings } from '../../contracts/messages';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { I18N } from '../../services';
import { CommandButton, List, Row, useRun, useService, useSkuWarning, useT } from '../../workbench/kit';
import { addSize, chooseOwnPhoto, markCorners, removeOwnPhoto, removeSize, set, setSize } from './actions';
import styles from './generate.module.css';
import { KindField, OptionFields } from './OptionFields';
import { ORDERS } from './orders';
import { STUDIO } from './studio';
import { readRow } from './studio-form';

const EXAMPLES = { rug: '160 x 230 cm', 'wall-art': '24 x 36 in', furniture: '80 x 90 x 75 cm' };

const SizeRow = observer(function SizeRow({ at }: { at: number }): ReactNode {
  const { form, work } = useService(STUDIO);
  const i18n = useService(I18N);
  const run = useRun();
  const id = useId();
  // An unfinished size is not an error while it is being typed.
  const [typing, setTyping] = useState(false);
  const row = form.sizes[at];
  const { t } = i18n;
  const elsewhere = useSkuWarning(row?.sku ?? '');
  if (!row) return null;
  const twin = form.sizes.find((other) => other !== row && row.sku && foldCase(other.sku) === foldCase(row.sku));
  const shared = twin ? skuWarnings.shared({ sku: row.sku, other: twin.text }) : elsewhere;
  const { size, problem } = readRow(row, form.kind);
  const fault = problem && (!typing || problem.code === 'size.noUnit') ? t(problem) : undefined;
  const remarks = (size && work.preview?.notes[at]?.filter((note) => !isDoubt(note))) || [];
  const notes = [...remarks.map(describeNote), ...(shared ? [shared] : [])];
  const isFlat = form.kind !== 'furniture';
  return (
    <li className={styles.size} data-shown={form.sizes.length > 1 && form.shown === at}>
      <Input
        aria-label={t('generate.sizeOf', { number: at + 1 })}
        aria-describedby={id}
        aria-invalid={Boolean(fault) && !typing}
        input={{ dir: 'ltr' }}
        maxLength={200}
        placeholder={EXAMPLES[form.kind]}
        value={row.text}
        autoFocus={at > 0 && !row.text}
        onFocus={() => run(setSize, { row: at })}
        onBlur={() => setTyping(false)}
        onChange={(_, { value }) => (setTyping(true), run(setSize, { row: at, size: value }))}
      />
      <Input
        dir="auto"
        aria-label={t('generate.skuOf', { number: at + 1 })}
        maxLength={100}
        placeholder={t('generate.field.sku')}
        value={row.sku}
        onChange={(_, { value }) => run(setSize, { row: at, sku: value })}
      />
      {form.sizes.length > 1 && (
        <Row gap="None" className={styles.sizeButtons}>
          {isFlat && (
            <CommandButton
              command={chooseOwnPhoto}
              args={{ row: at }}
              icon={ImageAddRegular}
              iconOnly
              appearance="subtle"
            />
          )}
          <CommandButton command={removeSize} args={{ row: at }} icon={DismissRegular} iconOnly appearance="subtle" />
        </Row>
      )}
      <div id={id} className={styles.reading} aria-live="polite">
        {size && <p>{i18n.size([size.width, size.length, ...(size.height ? [size.height] : [])])}</p>}
        {fault && <p data-tone={typing ? undefined : 'error'}>{fault}</p>}
        {row.photo && !row.text.trim() && !fault && <p>{t('generate.photoWithoutSize')}</p>}
        {notes.map((note) => (
          <p key={note.code} data-tone="warning">
            <WarningRegular /> {t(note)}
          </p>
        ))}
      </div>
      {row.photo && isFlat && (
        <Row gap="XS" className={styles.ownPhoto} role="group" aria-label={t('generate.photoOf', { number: at + 1 })}>
          <ImageRegular />
          <bdi>{baseName(row.photo.path)}</bdi>
          <CommandButton
            command={markCorners}
            args={{ row: at }}
            label={t('generate.corners')}
            appearance="subtle"
            size="small"
          />
          <CommandButton
            command={removeOwnPhoto}
            args={{ row: at }}
            icon={DismissRegular}
            iconOnly
            appearance="subtle"
            size="small"
          />
        </Row>
      )}
    </li>
  );
});

export const StudioForm = observer(function StudioForm(): ReactNode {
  const { form, work, options } = useService(STUDIO);
  const offer = useService(ORDERS).offer.data;
  const t = useT();
  const run = useRun();
  return (
    <fieldset className={styles.form} disabled={work.making}>
      <KindField
        kind={form.kind}
        kinds={KINDS.filter((kind) => kind !== 'furniture' || offer?.prices.furniture !== undefined)}
        onChange={(kind) => run(set, { kind })}
      />
      <Field label={t('generate.field.name')}>
        <Input
          dir="auto"
          value={form.name}
          maxLength={MAX_NAME_LENGTH}
          onChange={(_, { value }) => run(set, { name: value })}
        />
      </Field>
      <div className={styles.sizes}>
        <h3>{t(`generate.sizes.${form.kind}`)}</h3>
        <List gap="None">
          {form.sizes.map((_, at) => (
            <SizeRow key={at} at={at} />
          ))}
        </List>
        <CommandButton command={addSize} icon={AddRegular} appearance="subtle" size="small" />
      </div>
      <OptionFields kind={form.kind} options={options} onChange={(change) => run(set, change)} />
      <Field label={t('generate.field.productUrl')}>
        <Input
          type="url"
          input={{ dir: 'ltr' }}
          placeholder="https://"
          maxLength={2000}
          value={form.productUrl}
          onChange={(_, { value }) => run(set, { productUrl: value })}
        />
      </Field>
    </fieldset>
  );
});
