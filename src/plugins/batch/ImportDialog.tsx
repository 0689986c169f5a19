import { Button, Checkbox } from '@fluentui/react-components';
import { DocumentTableRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { needsEncoding } from '../../contracts/text';
import { COMMANDS } from '../../core';
import { I18N } from '../../services';
import { Banner, CommandButton, ManualLink, pickFiles, Row, useRun, useService, useT } from '../../workbench/kit';
import { EncodingChoice, likelyEncoding } from '../../workbench/kit/EncodingChoice';
import { Modal } from '../../workbench/kit/Modal';
import { close } from './actions';
import styles from './batch.module.css';
import { BATCHES } from './batches';
import { check } from './catalogue-actions';
import { SheetColumns } from './SheetColumns';
import { useAttempt } from './use-attempt';

const OPTIONS = ['republish', 'overwrite'] as const;

export default observer(function ImportDialog(): ReactNode {
  const commands = useService(COMMANDS);
  const run = useRun();
  const t = useT();
  const [options, setOptions] = useState({ republish: false, overwrite: false });
  const { busy, failure, attempt } = useAttempt();
  const { language } = useService(I18N);
  const { sheet } = useService(BATCHES);
  const [unclear, setUnclear] = useState<{ file: File; bytes: Uint8Array; encoding: string }>();
  const send = (file: File, encoding?: string): void =>
    attempt(async () => {
      try {
        await commands.execute(check, { file, encoding, ...options });
      } catch (error) {
        if (encoding || !needsEncoding(error)) throw error;
        setUnclear({ file, bytes: new Uint8Array(await file.arrayBuffer()), encoding: likelyEncoding(language) });
      }
    });
  const choose = async (): Promise<void> => {
    const [chosen] = await pickFiles({ accept: '.xlsx,.csv,.tsv,.txt,text/csv', multiple: false });
    if (!chosen) return;
    setUnclear(undefined);
    send(chosen.file as File);
  };
  return (
    <Modal
      title={t('catalogue.import.title')}
      onClose={() => run(close)}
      actions={
        <>
          <CommandButton command={close} label={t('common.cancel')} appearance="subtle" />
          <Button
            appearance={unclear ? undefined : 'primary'}
            icon={<DocumentTableRegular />}
            disabledFocusable={busy}
            onClick={choose}
          >
            {t('catalogue.choose')}
          </Button>
          {unclear && (
            <Button appearance="primary" disabledFocusable={busy} onClick={() => send(unclear.file, unclear.encoding)}>
              {t('encoding.readsRight')}
            </Button>
          )}
        </>
      }
    >
      <p>
        {t('catalogue.import.about')}{' '}
        <ManualLink page="batches#the-catalogue-as-a-spreadsheet">{t('catalogue.manual')}</ManualLink>
      </p>
      <Row gap={['None', 'M']} align="stretch" wrap className={styles.flags}>
        {OPTIONS.map((name) => (
          <Checkbox
            key={name}
            label={t(`catalogue.field.${name}`)}
            checked={options[name]}
            onChange={() => setOptions({ ...options, [name]: !options[name] })}
          />
        ))}
      </Row>
      {unclear && <EncodingChoice {...unclear} onChange={(encoding) => setUnclear({ ...unclear, encoding })} />}
      {sheet?.problem ? <Banner intent="warning">{t(sheet.problem)}</Banner> : failure}
      <SheetColumns />
    </Modal>
  );
});
