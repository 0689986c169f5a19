import { Spinner } from '@fluentui/react-components';
import {
  ArrowRotateClockwiseRegular,
  CropRegular,
  ImageAddRegular,
  ImageArrowBackRegular,
  ImageRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { OPEN_MODEL } from '../../../services';
import {
  Banner,
  CommandButton,
  Row,
  Section,
  useDerived,
  useRefusal,
  useRun,
  useService,
  useT,
  WithModel,
} from '../../../workbench/kit';
import { optionsOf } from '../contract/generation';
import { lookIn } from '../contract/made-from';
import { CornersDialog } from '../corners/CornersDialog';
import { PhotoThumbnail } from '../corners/PhotoThumbnail';
import { KindField, OptionFields } from '../OptionFields';
import {
  confirm,
  cutOut,
  giveOwnPhoto,
  replacePhoto,
  restyle,
  showCorners,
  takeOwnPhoto,
  turnProduct,
  unify,
} from './actions';
import styles from './panel.module.css';
import { REMAKER } from './remaker';
import { SizeList } from './SizeList';
import { currentSize, offeredSizes, type PhotoSize } from './sizes';

/** Those of the size on screen, and of every size that is in doubt. */
const Warnings = observer(function Warnings({ shown }: { shown: number }): ReactNode {
  const sizes = useDerived(offeredSizes);
  const mayConfirm = useRefusal(confirm) === undefined;
  const mayUnify = useRefusal(unify) === undefined;
  const t = useT();
  const warnings = sizes.flatMap((size) => (size.inDoubt || size.index === shown ? size.warnings : []));
  return (
    <>
      {[...new Set(warnings.map((warning) => t(warning)))].map((text) => (
        <Banner key={text} intent="warning">
          {text}
        </Banner>
      ))}
      {mayConfirm && <CommandButton command={confirm} label={t('generate.row.looksRight')} />}
      {mayUnify && <Banner intent="warning">{t('generate.notAlike')}</Banner>}
      {mayUnify && <CommandButton command={unify} />}
    </>
  );
});

const Photo = observer(function Photo({ size: { madeFrom, index } }: { size: PhotoSize }): ReactNode {
  const { id: modelId } = useService(OPEN_MODEL);
  const { running, cutting } = useService(REMAKER);
  const hasOthers = useDerived(offeredSizes).length > 1;
  const t = useT();
  const run = useRun();
  const { own, options } = madeFrom;
  const kept = own?.photo ?? madeFrom.photo;
  const photo = { modelId, id: kept?.id };
  const corners = (own ?? options).corners ?? null;
  return (
    <Section>
      <div className={styles.photo}>
        <PhotoThumbnail photo={photo} corners={corners} />
        {running > 0 && <Spinner className={styles.running} size="extra-tiny" label={t('generate.remaking')} />}
      </div>
      <Row gap="XS">
        <CommandButton command={showCorners} label={t('generate.showCorners.short')} icon={CropRegular} />
        {!own && <CommandButton command={turnProduct} icon={ArrowRotateClockwiseRegular} iconOnly />}
        <CommandButton command={replacePhoto} icon={ImageRegular} iconOnly />
        {own && <CommandButton command={takeOwnPhoto} icon={ImageArrowBackRegular} iconOnly />}
        {!own && hasOthers && <CommandButton command={giveOwnPhoto} icon={ImageAddRegular} iconOnly />}
      </Row>
      {own && <p className={styles.note}>{t('generate.ownPhoto.note')}</p>}
      <Warnings shown={index} />
      {cutting && (
        <CornersDialog
          photo={photo}
          corners={corners}
          turn={own ? 0 : options.turn}
          onDone={(chosen) => run(cutOut, { corners: chosen, index })}
          onClose={() => run(showCorners, { shown: false })}
        />
      )}
    </Section>
  );
});

const Look = observer(function Look({ size: { madeFrom } }: { size: PhotoSize }): ReactNode {
  const { source } = useService(OPEN_MODEL);
  const disabled = useRefusal(restyle) !== undefined;
  const t = useT();
  const run = useRun();
  // Where nobody chose a style, the photo did.
  const { style } = lookIn(source!.facts)?.options ?? {};
  return (
    <Section title={t('generate.look')}>
      <fieldset className={styles.fields} disabled={disabled}>
        <KindField
          kind={madeFrom.kind === 'rug' ? 'rug' : 'wall-art'}
          kinds={['rug', 'wall-art'] as const}
          onChange={(kind) => run(restyle, { kind })}
        />
        <OptionFields
          kind={madeFrom.kind}
          options={optionsOf({ style, ...madeFrom.options })}
          disabled={disabled}
          onChange={(change) => run(restyle, change)}
        />
      </fieldset>
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const size = useDerived(currentSize);
  return (
    <WithModel>
      {size && (
        <>
          <Photo size={size} />
          <SizeList kind={size.madeFrom.kind} />
          <Look size={size} />
        </>
      )}
    </WithModel>
  );
});
