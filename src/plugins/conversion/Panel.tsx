import { Dropdown, Field, Option } from '@fluentui/react-components';
import { DocumentAddRegular, AccessibilityRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type ReactNode } from 'react';
import { FROM_PHOTO, METRES_IN, unitOf, warningsOf, type Conversion } from '../../contracts/conversion';
import type { Message } from '../../contracts/message';
import { COMMANDS, type Command, type Fields } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { Banner, CommandButton, Section, ServicesContext, SwitchRow, useService, WithModel } from '../../workbench/kit';
import { addFiles, compare, convert, setConvention } from './actions';
import { unlikelySize } from './unlikely-size';
import styles from './conversion.module.css';

/** The import's note on the size, which an edit may have mended. Releases up to 190e4cd stored it without a code. */
const SIZE_NOTE = /^The model measures .* unlikely for a product/;

const Note = observer(function Note({ message }: { message: Message }): ReactNode {
  return (
    <p className={styles.note} dir="auto">
      {useService(I18N).t(message)}
    </p>
  );
});

const SizeWarning = observer(function SizeWarning(): ReactNode {
  const size = unlikelySize(useContext(ServicesContext));
  const i18n = useService(I18N);
  return size && <Banner intent="warning">{i18n.t('conversion.absurd', { size: i18n.size(size) })}</Banner>;
});

/** Runs a command that converts the file again. No other can start meanwhile. */
function useConverting(): { disabled: boolean; run(command: Command, args: Fields): void } {
  const commands = useService(COMMANDS);
  const messages = useService(MESSAGES);
  const [running, setRunning] = useState(false);
  return {
    disabled: running || commands.whyNot(convert) !== undefined,
    run(command, args) {
      setRunning(true);
      commands
        .execute(command, args)
        .catch(messages.showError)
        .finally(() => setRunning(false));
    },
  };
}

const Reading = observer(function Reading({ conversion }: { conversion: Conversion }): ReactNode {
  const { t } = useService(I18N);
  const { disabled, run } = useConverting();
  const cases = conversion.conventions ?? [];
  const select = (field: 'unit' | 'up', value: string | undefined, options: string[], hint?: string): ReactNode => (
    <Field label={t(`conversion.field.${field}`)} hint={hint}>
      <Dropdown
        className={styles.select}
        disabled={disabled}
        placeholder={t('common.choose')}
        value={value ? t(`conversion.field.${field}.${value}`) : ''}
        selectedOptions={value ? [value] : []}
        onOptionSelect={(_, { optionValue }) => optionValue !== value && run(convert, { [field]: optionValue })}
      >
        {options.map((option) => (
          <Option key={option} value={option}>
            {t(`conversion.field.${field}.${option}`)}
          </Option>
        ))}
      </Dropdown>
    </Field>
  );
  return (
    <>
      <Section>
        <SizeWarning />
        <div className={styles.pair}>
          {select(
            'unit',
            unitOf(conversion.metresPerUnit),
            Object.keys(METRES_IN),
            t(`conversion.from.${conversion.unitFrom}`),
          )}
          {select('up', conversion.up, ['y', 'z'], conversion.upFrom && t(`conversion.from.${conversion.upFrom}`))}
        </div>
        <CommandButton command={compare} icon={AccessibilityRegular} />
      </Section>
      {cases.length > 0 && (
        <Section title={t('conversion.conventions')}>
          {cases.map(({ name, note }) => (
            <div key={name}>
              <SwitchRow
                label={t(`conversion.field.convention.${name}`)}
                checked={note !== undefined}
                disabled={disabled}
                onChange={(follow) => run(setConvention, { convention: name, follow })}
              />
              {note && <Note message={note} />}
            </div>
          ))}
        </Section>
      )}
    </>
  );
});

export default observer(function Panel(): ReactNode {
  const { source } = useService(OPEN_MODEL);
  const { t } = useService(I18N);
  if (!source) return <WithModel>{null}</WithModel>;
  const { conversion } = source;
  const notes = warningsOf(conversion).filter(
    ({ code, message }) => !SIZE_NOTE.test(message) && !code.startsWith('convention.'),
  );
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
        <Reading conversion={conversion} />
      )}
      {notes.length > 0 && (
        <Section title={t('conversion.notes')}>
          {notes.map((warning) => (
            <Note key={warning.message} message={warning} />
          ))}
        </Section>
      )}
    </>
  );
});
