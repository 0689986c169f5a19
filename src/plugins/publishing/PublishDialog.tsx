import { Button, Link, Tab, TabList } from '@fluentui/react-components';
import { DesktopRegular, OpenRegular, PhoneRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { joined } from '../../contracts/messages';
import { I18N, OPEN_MODEL } from '../../services';
import { Banner, CommandButton, FactList, Row, useRun, useService } from '../../workbench/kit';
import { JobProgress } from '../../workbench/kit/JobProgress';
import { Modal } from '../../workbench/kit/Modal';
import { closeDialog } from './actions';
import { ChooseDialog } from './ChooseDialog';
import { DIALOGS, isPartial, isRefusal, titleOf, WIDTHS, type View } from './dialogs';
import { setWidth } from './draft-actions';
import styles from './publishing.module.css';
import { download } from './release-actions';
import { Sharing } from './Sharing';

const TARGETS = ['web', 'android', 'ios'] as const;

const Live = observer(function Live(view: View & { is: 'live' }): ReactNode {
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  const { viewerUrl, files, bytes } = view.publication;
  const variant = Number(new URL(viewerUrl).searchParams.get('variant'));
  const downloads = TARGETS.filter((file) => files[file]).map((file): [string, ReactNode] => [
    t(`releases.field.file.${file}`),
    <Link key={file} title={t('releases.download')} onClick={() => run(download, { file, variant })}>
      {i18n.bytes(bytes[file] ?? 0)}
    </Link>,
  ]);
  return (
    <>
      {isPartial(view) && (
        <Banner intent="warning">
          {t('publishing.partial.about')} {t(joined.sentences({ messages: view.warnings }))}
        </Banner>
      )}
      <Sharing url={viewerUrl} label={t('publishing.link')}>
        <FactList facts={downloads} />
      </Sharing>
    </>
  );
});

const Preview = observer(function Preview({ token, variant, width }: View & { is: 'preview' }): ReactNode {
  const { t, language } = useService(I18N);
  const run = useRun();
  return (
    <>
      <Row wrap gap={['XS', 'L']} justify="space-between">
        <TabList
          size="small"
          selectedValue={width}
          onTabSelect={(_, { value }) => run(setWidth, { width: value as typeof width })}
        >
          {WIDTHS.map((each) => (
            <Tab key={each} value={each} icon={each === 'phone' ? <PhoneRegular /> : <DesktopRegular />}>
              {t(`preview.field.width.${each}`)}
            </Tab>
          ))}
        </TabList>
        <p className={styles.quiet}>{t('preview.about')}</p>
      </Row>
      <div className={styles.screen}>
        <iframe
          title={t('preview.title')}
          data-width={width}
          allow="xr-spatial-tracking; fullscreen"
          src={`/viewer?uuid=${token}&variant=${variant}&lang=${language}&preview=1`}
        />
      </div>
    </>
  );
});

export default observer(function PublishDialog(): ReactNode {
  const { view } = useService(DIALOGS);
  const { scene } = useService(OPEN_MODEL);
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  if (!view || !scene) return null;
  if (view.is === 'choosing') return <ChooseDialog scene={scene} />;
  const url = view.is === 'live' ? view.publication.viewerUrl : view.is === 'review' && view.link.url;
  const actions = (
    <>
      <CommandButton command={closeDialog} />
      {view.is === 'failed' && !isRefusal(view.error) && (
        <CommandButton {...view.retry} label={t('common.retry')} appearance="primary" />
      )}
      {url && (
        <Button as="a" appearance="primary" icon={<OpenRegular />} href={url} target="_blank">
          {t('publishing.view')}
        </Button>
      )}
    </>
  );
  return (
    <Modal title={t(titleOf(view))} large={view.is === 'preview'} onClose={() => run(closeDialog)} actions={actions}>
      {view.is === 'running' && <JobProgress job={view.job} label={t(titleOf(view))} />}
      {view.is === 'failed' && (
        <Banner intent={isRefusal(view.error) ? 'warning' : 'error'}>
          {!isRefusal(view.error) && t('publishing.wrong')} <bdi>{t(view.error)}</bdi>
        </Banner>
      )}
      {view.is === 'live' && <Live {...view} />}
      {view.is === 'preview' && <Preview {...view} />}
      {view.is === 'review' && (
        <Sharing url={view.link.url} label={t('review.link')}>
          <p className={styles.quiet}>{t('review.shows', { time: i18n.dateTime(view.link.expiresTime) })}</p>
        </Sharing>
      )}
    </Modal>
  );
});
