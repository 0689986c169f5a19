import { Button, Checkbox } from '@fluentui/react-components';
import { DocumentTableRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { CommandButton, ManualLink, pickFiles, Row, useRun, useService, useT } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { close } from './actions';
import styles from './batch.module.css';
import { check } from './catalogue-actions';
import { useAttempt } from './use-attempt';

const OPTIONS = ['republish', 'overwrite'] as const;

export default observer(function ImportDialog(): ReactNode {
  const commands = useService(COMMANDS);
  const run = useRun();
  const t = useT();
  const [options, setOptions] = useState({ republish: false, overwrite: false });
  const { busy, failure, attempt } = useAttempt();
  const choose = async (): Promise<void> => {
    const [chosen] = await pickFiles({ accept: '.csv,.tsv,.txt,text/csv', multiple: false });
    if (chosen) attempt(() => commands.execute(check, { file: chosen.file as File, ...options }));
  };
  return (
    <Modal
      title={t('catalogue.import.title')}
      onClose={() => run(close)}
      actions={
        <>
          <CommandButton command={close} label={t('common.cancel')} appearance="subtle" />
          <Button appearance="primary" icon={<DocumentTableRegular />} disabledFocusable={busy} onClick={choose}>
            {t('catalogue.choose')}
          </Button>
        </>
      }
    >
      <p>
        {t('catalogue.import.about')} <ManualLink page="automation">{t('catalogue.manual')}</ManualLink>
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
      {failure}
    </Modal>
  );
});
