import { Button } from '@fluentui/react-components';
import {
  ArrowRotateClockwiseRegular,
  FullScreenMaximizeRegular,
  ImageProhibitedRegular,
  ScanObjectRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { Notice, useT, Waiting } from '../../../workbench/kit';
import { Modal } from '../../../workbench/kit/Modal';
import { areCornersUsable, type Corners } from '../contract/corners';
import type { PhotoRef } from '../contract/photo-view';
import { CornerPicker } from './CornerPicker';
import styles from './corners.module.css';
import { inset, turned } from './moves';
import { Straightened } from './Straightened';
import { usePhotoView } from './use-photo-view';

/** Where the handles wait when no corners are known. */
const UNPLACED = inset(0.15);

interface Props {
  photo: PhotoRef;
  corners: Corners | null;
  /** The recipe's turn. The corners that come back include it, so the caller sets it to 0. */
  turn?: number;
  /** Null leaves it to Plinth to find the product. The caller closes the dialog. */
  onDone(corners: Corners | null): void;
  onClose(): void;
}

/** Lets a person mark a product's four corners in its photo. */
export const CornersDialog = observer(function CornersDialog({
  photo,
  corners: given,
  turn = 0,
  onDone,
  onClose,
}: Props): ReactNode {
  const t = useT();
  const [attempt, setAttempt] = useState(0);
  const { view, error } = usePhotoView(photo, 'large', String(attempt));
  const [chosen, setChosen] = useState<Corners>();
  const [isProposalShown, setProposalShown] = useState(!given);
  const corners = chosen ?? turned(given ?? view?.proposed ?? UNPLACED, turn);
  const isUsable = areCornersUsable(corners);
  const advice = !isUsable ? 'crossed' : !isProposalShown ? 'drag' : view?.proposed ? 'found' : 'notFound';

  function change(next: Corners): void {
    setChosen(next);
    setProposalShown(false);
  }

  function propose(): void {
    setChosen(view?.proposed ? turned(view.proposed, turn) : corners);
    setProposalShown(true);
  }

  return (
    <Modal
      large
      title={t('generate.corners.title')}
      onClose={onClose}
      actions={
        <>
          {given && (
            <Button appearance="subtle" onClick={() => onDone(null)}>
              {t('generate.corners.automatic')}
            </Button>
          )}
          <Button onClick={onClose}>{t('common.cancel')}</Button>
          <Button appearance="primary" disabledFocusable={!view || !isUsable} onClick={() => onDone(corners)}>
            {t('generate.corners.use')}
          </Button>
        </>
      }
    >
      <div className={styles.dialog}>
        {error && (
          <Notice failed icon={ImageProhibitedRegular} title={t('generate.corners.failed')} text={t(error)}>
            <Button onClick={() => setAttempt(attempt + 1)}>{t('common.retry')}</Button>
          </Notice>
        )}
        {!view && !error && <Waiting label={t('generate.corners.looking')} />}
        {view && (
          <div className={styles.layout}>
            <p className={styles.advice} role="status" data-advice={advice}>
              {t(`generate.corners.${advice}`)}
            </p>
            <CornerPicker view={view} corners={corners} onChange={change} />
            <figure className={styles.result}>
              <figcaption>{t('generate.corners.result')}</figcaption>
              <div>
                {isUsable ? (
                  <Straightened view={view} corners={corners} label={t('generate.corners.result')} />
                ) : (
                  <ImageProhibitedRegular />
                )}
              </div>
            </figure>
            <div className={styles.buttons}>
              <Button icon={<ScanObjectRegular />} onClick={propose}>
                {t('generate.corners.find')}
              </Button>
              <Button icon={<FullScreenMaximizeRegular />} onClick={() => change(inset(0))}>
                {t('generate.corners.whole')}
              </Button>
              <Button icon={<ArrowRotateClockwiseRegular />} onClick={() => change(turned(corners, 90))}>
                {t('generate.corners.turn')}
              </Button>
            </div>
          </div>
        )}
      </div>
    </Modal>
  );
});
