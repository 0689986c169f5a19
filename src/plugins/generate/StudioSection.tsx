import { Spinner, Switch } from '@fluentui/react-components';
import {
  ArrowRotateClockwiseRegular,
  CheckmarkCircleFilled,
  CropRegular,
  ErrorCircleFilled,
  ImageProhibitedRegular,
  ImageRegular,
  ImageSparkleRegular,
  WarningFilled,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { lazy, Suspense, useCallback, useEffect, useRef, type ReactNode } from 'react';
import { extensionOf } from '../../contracts/files';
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
import { choosePhoto, clear, make, markCorners, set, setCorners, take, turn } from './actions';
import { BATCH, TABLE_FORMATS } from './many/batch';
import { BATCH_PATH, takeBatch } from './many/batch-actions';
import { Cost, EditorLink, useDrop } from './controls';
import { CornersDialog } from './corners/CornersDialog';
import styles from './generate.module.css';
import { ORDERS } from './orders';
import { STUDIO } from './studio';
import { StudioDoubts } from './StudioDoubts';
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
  // A size's own photo is turned by its corners.
  const showsOwnPhoto = form.kind !== 'furniture' && form.sizes[form.shown]?.photo;
  const caption =
    form.kind === 'furniture'
      ? t('generate.furniture.hint')
      : preview?.example && t('generate.example', { size: i18n.size([preview.example.width, preview.example.length]) });
  return (
    <div className={styles.pane} data-failed={previewError !== undefined}>
      {previewError && (
        <Notice failed icon={ImageProhibitedRegular} title={t('generate.previewFailed')} text={t(previewError)} />
      )}
      {form.kind === 'furniture' && !previewError && <Photo file={photo.file} degrees={form.turn ?? 0} />}
      <Suspense>{preview && form.kind !== 'furniture' && <Preview glb={preview.glb} wall={preview.wall} />}</Suspense>
      {caption && <p className={styles.caption}>{caption}</p>}
      {drawing && <Spinner className={styles.drawing} size="extra-tiny" label={t('generate.drawing')} />}
      <Row gap="SNudge" className={styles.tools}>
        {form.kind !== 'furniture' && (
          <CommandButton
            command={markCorners}
            args={{ row: form.shown }}
            label={t('generate.corners')}
            icon={CropRegular}
          />
        )}
        {!showsOwnPhoto && <CommandButton command={turn} icon={ArrowRotateClockwiseRegular} iconOnly />}
        <CommandButton command={choosePhoto} label={t('generate.otherPhoto')} icon={ImageRegular} iconOnly />
      </Row>
    </div>
  );
});

const Marking = observer(function Marking(): ReactNode {
  const studio = useService(STUDIO);
  const run = useRun();
  const { form, work } = studio;
  if (!work.marking) return null;
  const { row, ...photo } = work.marking;
  const own = row === undefined ? undefined : form.sizes[row];
  return (
    <CornersDialog
      photo={photo}
      corners={(own ?? form).corners ?? null}
      turn={own ? 0 : form.turn}
      onDone={(corners) => run(setCorners, { corners, row })}
      onClose={() => studio.stopMarking()}
    />
  );
});

const MARKS = {
  done: CheckmarkCircleFilled,
  published: CheckmarkCircleFilled,
  draft: WarningFilled,
  failed: ErrorCircleFilled,
};

const Made = observer(function Made(): ReactNode {
  const { made } = useService(STUDIO).work;
  const t = useT();
  if (!made) return null;
  const { state, name, publish, published, warningDetails, errorDetail, modelId } = made;
  const outcome = state !== 'done' || !publish ? state : published ? 'published' : 'draft';
  const Mark = outcome === 'working' ? undefined : MARKS[outcome];
  const notes = new Map([errorDetail ?? [], warningDetails].flat().map((note) => [note.message, note]));
  return (
    <Row wrap gap={['XS', 'M']} className={styles.made} data-state={outcome} role="status">
      {Mark ? <Mark /> : <Spinner size="tiny" aria-label={t('generate.making')} />}
      <Stack gap="XXS">
        <strong>{t(`generate.made.${outcome}`, { name })}</strong>
        {[...notes.values()].map((note) => (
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
  const willWait = form.publish && !form.checked && studio.doubts.length > 0;
  const onFiles = (files: ChosenFile[]): void => {
    if (!files.length) return;
    const many = files.length > 1 || TABLE_FORMATS.includes(extensionOf(files[0]!.path));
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
            <Stack gap="M" className={styles.result}>
              <PreviewPane photo={photo} />
              <StudioDoubts />
            </Stack>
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
            {willWait && (
              <p className={styles.willWait} role="status">
                {t('generate.willWait')}
              </p>
            )}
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
            {/* The corners dialog's own button may lie over this one, so a double click there would order too. */}
            <span onClickCapture={(event) => event.detail > 1 && event.stopPropagation()}>
              <CommandButton command={make} label={t('generate.go')} appearance="primary" />
            </span>
          </Row>
        </>
      )}
      <Marking />
    </section>
  );
});
