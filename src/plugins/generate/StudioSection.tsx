import { Spinner, Switch } from '@fluentui/react-components';
import {
  ArrowRotateClockwiseRegular,
  CheckmarkCircleFilled,
  ErrorCircleFilled,
  ImageProhibitedRegular,
  ImageRegular,
  ImageSparkleRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { lazy, Suspense, useCallback, useEffect, useRef, type ReactNode } from 'react';
import { I18N, type ChosenFile } from '../../services';
import {
  Banner,
  CommandButton,
  Explained,
  Notice,
  PathLink,
  Row,
  Stack,
  useRun,
  useService,
  useT,
} from '../../workbench/kit';
import { choosePhoto, clear, make, set, take, turn } from './actions';
import { BATCH } from './many/batch';
import { BATCH_PATH, takeBatch } from './many/batch-actions';
import { Cost, EditorLink, useDrop } from './controls';
import styles from './generate.module.css';
import { ORDERS } from './orders';
import { STUDIO } from './studio';
import { StudioForm } from './StudioForm';

const Preview = lazy(() => import('./Preview'));

function Photo({ file, degrees }: { file: Blob; degrees: number }): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(file);
      image.setAttribute('src', url);
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  return <img ref={show} className={styles.photo} alt="" style={{ rotate: `${degrees}deg` }} />;
}

const PreviewPane = observer(function PreviewPane({ photo }: { photo: ChosenFile }): ReactNode {
  const { form, work } = useService(STUDIO);
  const i18n = useService(I18N);
  const { preview, previewError, drawing } = work;
  const { t } = i18n;
  const caption =
    form.kind === 'furniture'
      ? t('generate.furniture.hint')
      : preview?.example && t('generate.example', { size: i18n.size([preview.example.width, preview.example.length]) });
  return (
    <div className={styles.pane} data-failed={previewError !== undefined}>
      {previewError && (
        <Notice failed icon={ImageProhibitedRegular} title={t('generate.previewFailed')} text={t(previewError)} />
      )}
      {form.kind === 'furniture' && !previewError && <Photo file={photo.file} degrees={form.turn} />}
      <Suspense>{preview && form.kind !== 'furniture' && <Preview glb={preview.glb} wall={preview.wall} />}</Suspense>
      {caption && <p className={styles.caption}>{caption}</p>}
      {drawing && <Spinner className={styles.drawing} size="extra-tiny" label={t('generate.drawing')} />}
      <Row gap="SNudge" className={styles.tools}>
        <CommandButton command={turn} icon={ArrowRotateClockwiseRegular} iconOnly />
        <CommandButton command={choosePhoto} label={t('generate.otherPhoto')} icon={ImageRegular} iconOnly />
      </Row>
    </div>
  );
});

const Made = observer(function Made(): ReactNode {
  const { made } = useService(STUDIO).work;
  const t = useT();
  if (!made) return null;
  const { state, name, published, warningDetails, errorDetail, modelId } = made;
  return (
    <Row wrap gap={['XS', 'M']} className={styles.made} data-state={state} role="status">
      {state === 'working' ? (
        <Spinner size="tiny" aria-label={t('generate.making')} />
      ) : state === 'done' ? (
        <CheckmarkCircleFilled />
      ) : (
        <ErrorCircleFilled />
      )}
      <Stack gap="XXS">
        <strong>{t(`generate.made.${state === 'done' && published ? 'published' : state}`, { name })}</strong>
        {[errorDetail ?? [], warningDetails].flat().map((note) => (
          <p key={note.message} dir="auto">
            <Explained message={note} />
          </p>
        ))}
      </Stack>
      {state === 'done' && <EditorLink modelId={modelId} />}
    </Row>
  );
});

export default observer(function StudioSection(): ReactNode {
  const studio = useService(STUDIO);
  const batch = useService(BATCH);
  const offer = useService(ORDERS).offer.data;
  const t = useT();
  const run = useRun();
  const section = useRef<HTMLElement>(null);
  const { form, work } = studio;
  const { photo, making, error } = work;
  const onFiles = (files: ChosenFile[]): void => {
    if (!files.length) return;
    const many = files.length > 1 || /\.[ct]sv$/i.test(files[0]!.path);
    (many ? batch : studio).chosen = files;
    run(many ? takeBatch : take);
  };
  const drop = useDrop(onFiles);
  useEffect(() => void (photo && section.current?.scrollIntoView({ block: 'start' })), [photo]);

  return (
    <section ref={section} className={styles.studio} aria-label={t('generate.title')} {...drop}>
      <Row as="header" wrap gap="L">
        <span className={styles.badge}>
          <ImageSparkleRegular />
        </span>
        <div>
          <h2>{t('generate.title')}</h2>
          <p>{t(offer?.prices.furniture === undefined ? 'generate.about' : 'generate.aboutAll')}</p>
        </div>
        {!photo && (
          <Row wrap gap={['S', 'L']}>
            <PathLink path={BATCH_PATH}>{t('generate.many')}</PathLink>
            <CommandButton command={choosePhoto} label={t('generate.pick')} appearance="primary" />
          </Row>
        )}
      </Row>
      <Made />
      {photo && (
        <>
          <div className={styles.columns}>
            <PreviewPane photo={photo} />
            <StudioForm />
          </div>
          {error && (
            <div className={styles.error}>
              <Banner intent="error">
                <Explained message={error} />
              </Banner>
            </div>
          )}
          <Row as="footer" wrap justify="end" className={styles.footer}>
            {form.kind !== 'furniture' && (
              <Switch
                label={t('generate.field.publish')}
                checked={form.publish}
                disabled={making}
                onChange={(_, { checked }) => run(set, { publish: checked })}
              />
            )}
            {making ? (
              <Spinner className={styles.cost} size="extra-tiny" label={t('generate.making')} />
            ) : (
              <Cost credits={offer?.prices[form.kind]} />
            )}
            <CommandButton command={clear} label={t('common.cancel')} />
            <CommandButton command={make} label={t('generate.go')} appearance="primary" />
          </Row>
        </>
      )}
    </section>
  );
});
