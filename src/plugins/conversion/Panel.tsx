import { Spinner } from '@fluentui/react-components';
import { DocumentAddRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type ReactNode } from 'react';
import {
  FROM_PHOTO,
  METRES_IN,
  unitOf,
  warningsOf,
  type Conversion,
  type ImportOptions,
  type Unit,
} from '../../contracts/conversion';
import type { Vector } from '../../contracts/facts';
import { COMMANDS } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { Banner, CommandButton, Row, Section, ServicesContext, useService, WithModel } from '../../workbench/kit';
import { addFiles, convert } from './actions';
import { unlikelySize } from './unlikely-size';
import styles from './conversion.module.css';

/** The import's note on the size, which an edit may have mended. Releases up to 190e4cd stored it without a code. */
const SIZE_NOTE = /^The model measures .* unlikely for a product/;

const SizeWarning = observer(function SizeWarning(): ReactNode {
  const size = unlikelySize(useContext(ServicesContext));
  const i18n = useService(I18N);
  return size && <Banner intent="warning">{i18n.t('conversion.absurd', { size: i18n.size(size) })}</Banner>;
});

const Choices = observer(function Choices({ conversion, size }: { conversion: Conversion; size: Vector }): ReactNode {
  const commands = useService(COMMANDS);
  const messages = useService(MESSAGES);
  const i18n = useService(I18N);
  const { t } = i18n;
  const [running, setRunning] = useState<string>();
  const choice = (args: ImportOptions, chosen: boolean, label: string, detail?: string): ReactNode => {
    const run = (): void => {
      setRunning(label);
      commands
        .execute(convert, args)
        .catch(messages.showError)
        .finally(() => setRunning(undefined));
    };
    return (
      <button
        key={label}
        type="button"
        className={styles.choice}
        aria-pressed={chosen}
        disabled={running !== undefined || commands.whyNot(convert) !== undefined}
        onClick={chosen ? undefined : run}
      >
        <span>{label}</span>
        {running === label ? <Spinner size="extra-tiny" aria-label={t('common.loading')} /> : <bdi>{detail}</bdi>}
      </button>
    );
  };
  const sizeIn = (unit: Unit): string =>
    i18n.size(size.map((side) => (side / conversion.metresPerUnit) * METRES_IN[unit]));
  return (
    <Section title={t(`conversion.unitFrom.${conversion.unitFrom}`)}>
      <SizeWarning />
      <div role="group" aria-label={t('conversion.field.unit')}>
        {(Object.keys(METRES_IN) as Unit[]).map((unit) =>
          choice({ unit }, unitOf(conversion.metresPerUnit) === unit, t(`conversion.unit.${unit}`), sizeIn(unit)),
        )}
      </div>
      <Row role="group" gap="XS" align="stretch" className={styles.pair} aria-label={t('conversion.field.up')}>
        {(['y', 'z'] as const).map((up) => choice({ up }, conversion.up === up, t(`conversion.field.up.${up}`)))}
      </Row>
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const { source } = useService(OPEN_MODEL);
  const { t } = useService(I18N);
  if (!source) return <WithModel>{null}</WithModel>;
  const { conversion, facts } = source;
  const notes = warningsOf(conversion).filter(({ message }) => !SIZE_NOTE.test(message));
  return (
    <>
      {conversion.missing.length > 0 && (
        <Section title={t('conversion.missing')}>
          <Banner intent="warning">
            <bdi>{conversion.missing.join(', ')}</bdi>
          </Banner>
          <CommandButton command={addFiles} icon={DocumentAddRegular} />
        </Section>
      )}
      {conversion.format === FROM_PHOTO ? (
        <Section>
          <p className={styles.note}>{t('conversion.fromPhoto')}</p>
        </Section>
      ) : (
        <Choices conversion={conversion} size={facts.size} />
      )}
      {notes.length > 0 && (
        <Section title={t('conversion.notes')}>
          {notes.map((warning) => (
            <p key={warning.message} className={styles.note} dir="auto">
              {t(warning)}
            </p>
          ))}
        </Section>
      )}
    </>
  );
});
