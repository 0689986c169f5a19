import { Spinner } from '@fluentui/react-components';
import { ArrowUploadRegular, CouchRegular, FolderRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ChangeEvent, type DragEvent, type ReactNode } from 'react';
import { getCaller } from '../../contracts/api/account';
import { acceptOf } from '../../contracts/upload-plan';
import { CONFIG, I18N, MESSAGES, type ChosenFile } from '../../services';
import {
  Banner,
  chosenFiles,
  CommandButton,
  droppedFiles,
  ManualLink,
  Page,
  Row,
  Stack,
  useQuery,
  useRun,
  useService,
} from '../../workbench/kit';
import { choose, sample, take } from './actions';
import styles from './upload.module.css';
import { UploadRows } from './UploadRows';
import { UPLOADS } from './uploads';

export default observer(function UploadPanel(): ReactNode {
  const uploads = useService(UPLOADS);
  const { formats } = useService(CONFIG);
  const caller = useQuery(getCaller, {}).data;
  const i18n = useService(I18N);
  const messages = useService(MESSAGES);
  const run = useRun();
  const { t } = i18n;
  const [over, setOver] = useState(false);

  const submit = (files: ChosenFile[]): void => {
    uploads.chosen = files;
    if (files.length) run(take);
  };
  const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    submit(chosenFiles(target.files));
    // So that the same file, once fixed, can be chosen again.
    target.value = '';
  };
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') droppedFiles(event.dataTransfer).then(submit, messages.showError);
  };

  return (
    <div className={styles.target} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <Page title={t('upload.title')} about={t('upload.about')}>
        {uploads.refusals.map((refusal, at) => (
          <Banner key={at} intent="error">
            {t(refusal)}
          </Banner>
        ))}
        <UploadRows />
        <Stack
          gap="SNudge"
          align="center"
          className={styles.zone}
          data-over={over}
          hidden={uploads.running !== undefined}
        >
          {uploads.isReading ? (
            <Spinner className={styles.picture} size="small" aria-label={t('common.loading')} />
          ) : (
            <ArrowUploadRegular className={styles.picture} />
          )}
          <h2>{t(uploads.isReading ? 'upload.reading' : 'upload.drop')}</h2>
          <p>{caller && t('upload.limit', { size: i18n.bytes(caller.maxFileBytes) })}</p>
          <Row wrap align="stretch" justify="center" className={styles.buttons}>
            <label className={styles.pick}>
              {t('upload.pick')}
              <input type="file" multiple accept={acceptOf(formats)} onChange={onChange} />
            </label>
            <CommandButton
              command={choose}
              args={{ folder: true }}
              label={t('upload.pickFolder')}
              icon={FolderRegular}
            />
          </Row>
          <Row as="ul" wrap gap="SNudge" justify="center" className={styles.formats} dir="ltr">
            {formats.map(({ id, name }) => (
              <li key={id}>{name}</li>
            ))}
          </Row>
        </Stack>
        <Row wrap gap="M" justify="space-between">
          <CommandButton command={sample} icon={CouchRegular} />
          <ManualLink page="uploading">{t('upload.guide')}</ManualLink>
        </Row>
      </Page>
    </div>
  );
});
