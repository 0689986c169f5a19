// How the spreadsheet is read, and the questions about that.
import { Field, Select } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { METRES_IN } from '../../../contracts/conversion';
import { baseName } from '../../../contracts/files';
import { I18N } from '../../../services';
import { Banner, CommandButton, Row, Stack, useRun, useService, useT } from '../../../workbench/kit';
import { EncodingChoice, likelyEncoding } from '../../../workbench/kit/EncodingChoice';
import { ColumnMapping, ValueMapping } from '../../../workbench/kit/Mapping';
import { KINDS } from '../contract/generation';
import { PHOTO_COLUMNS, PRODUCT_TYPES } from '../contract/table/meanings';
import { BATCH } from './batch';
import { mapTable, setBatch } from './batch-actions';
import styles from './many.module.css';

const MAX_NAMED_PHOTOS = 5;

const DEFAULTS = {
  kind: { choices: KINDS, fault: 'photoTable.noKind' },
  unit: { choices: Object.keys(METRES_IN), fault: 'size.noUnit' },
};

/** Asked for only where a row needs it. */
const Default = observer(function Default({ name }: { name: keyof typeof DEFAULTS }): ReactNode {
  const { state } = useService(BATCH);
  const t = useT();
  const run = useRun();
  const { choices, fault } = DEFAULTS[name];
  if (!state[name] && !state.faultCodes.has(fault)) return null;
  return (
    <Field label={t(`generate.default.${name}`)}>
      <Select
        value={state[name] ?? ''}
        disabled={state.running !== undefined}
        onChange={(_, { value }) => run(setBatch, { [name]: value || null })}
      >
        <option value="">{t('generate.default.none')}</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {t(`generate.field.${name}.${choice}`)}
          </option>
        ))}
      </Select>
    </Field>
  );
});

const Encoding = observer(function Encoding({ bytes }: { bytes: Uint8Array }): ReactNode {
  const { encoding } = useService(BATCH).state;
  const { language, t } = useService(I18N);
  const [shown, setShown] = useState(likelyEncoding(language));
  return (
    <Stack gap="S">
      <EncodingChoice bytes={bytes} encoding={shown} settled={shown === encoding} onChange={setShown} />
      {shown !== encoding && (
        <Row justify="end">
          <CommandButton
            command={setBatch}
            args={{ encoding: shown }}
            label={t('encoding.readsRight')}
            appearance="primary"
          />
        </Row>
      )}
    </Stack>
  );
});

export const TableReading = observer(function TableReading(): ReactNode {
  const { unclear, layout, running } = useService(BATCH).state;
  const t = useT();
  const run = useRun();
  if (!layout) return unclear && <Encoding bytes={unclear} />;
  const { columns, values, problem, warnings, unusedPhotos } = layout;
  const disabled = running !== undefined;
  const named = unusedPhotos.slice(0, MAX_NAMED_PHOTOS).map(baseName);
  return (
    <Stack gap="S">
      {unclear && <Encoding bytes={unclear} />}
      {problem && <Banner intent="error">{t(problem)}</Banner>}
      {warnings.map((warning) => (
        <Banner key={warning.message} intent="warning">
          {t(warning)}
        </Banner>
      ))}
      <ColumnMapping
        columns={columns}
        meanings={PHOTO_COLUMNS}
        needsAnswer={problem !== undefined || warnings.length > 0}
        disabled={disabled}
        onChange={(change) => run(mapTable, { columns: change })}
      />
      <ValueMapping
        values={values}
        meanings={PRODUCT_TYPES}
        disabled={disabled}
        onChange={(change) => run(mapTable, { values: change })}
      />
      <div className={styles.defaults}>
        <Default name="kind" />
        <Default name="unit" />
      </div>
      {!problem && named.length > 0 && (
        <p className={styles.quiet}>
          {t('generate.unusedPhotos', { number: unusedPhotos.length })}{' '}
          <bdi>{[...named, ...(unusedPhotos.length > named.length ? ['…'] : [])].join(', ')}</bdi>
        </p>
      )}
    </Stack>
  );
});
