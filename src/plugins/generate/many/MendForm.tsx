import { Button } from '@fluentui/react-components';
import {
  ArrowRotateClockwiseRegular,
  CropRegular,
  DismissRegular,
  ImageAddRegular,
  ImageRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { MESSAGES } from '../../../services';
import { CommandButton, Row, useRun, useService, useT } from '../../../workbench/kit';
import type { Corners } from '../contract/corners';
import { optionsOf, TURNS } from '../contract/generation';
import { CornersDialog } from '../corners/CornersDialog';
import { KindField, OptionFields } from '../OptionFields';
import { BATCH } from './batch';
import { labelOf } from './differences';
import type { Item } from './item';
import styles from './many.module.css';
import { chooseRowPhoto, mendRow, mendRowSize } from './row-actions';

const MENDABLE_KINDS = ['rug', 'wall-art'] as const;

interface MendProps {
  item: Item;
  /** The size that is shown. */
  size: number;
}

/** For the photo that the shown size is made from. */
const CornersButton = observer(function CornersButton({ item, size }: MendProps): ReactNode {
  const { staged } = useService(BATCH);
  const messages = useService(MESSAGES);
  const t = useT();
  const run = useRun();
  const [cutting, setCutting] = useState<{ upload?: string }>();
  const { row, library } = item;
  const { photos, path, recipe } = item.plan!;
  const own = recipe.sizes[size]!;
  const wanted = own.photo ?? path;
  const start = (): void => {
    if (!photos.some((photo) => photo.path === wanted)) return setCutting({});
    staged.uploadOf(item, photos).then((upload) => setCutting({ upload }), messages.showError);
  };
  const onDone = (corners: Corners | null): void => {
    setCutting(undefined);
    if (own.photo) run(mendRowSize, { row, size, corners });
    else run(mendRow, { row, corners, turn: 0 });
  };
  return (
    <>
      <Button icon={<CropRegular />} onClick={start}>
        {t('generate.row.corners')}
      </Button>
      {cutting && (
        <CornersDialog
          photo={{ upload: cutting.upload, modelId: library?.modelId, path: wanted }}
          corners={(own.photo ? own.corners : item.target!.recipe.corners) ?? null}
          turn={own.photo ? 0 : item.target!.recipe.turn}
          onDone={onDone}
          onClose={() => setCutting(undefined)}
        />
      )}
    </>
  );
});

/** Mends one product in its row. */
export const MendForm = observer(function MendForm({ item, size }: MendProps): ReactNode {
  const t = useT();
  const run = useRun();
  const { row } = item;
  const { recipe } = item.target!;
  const { kind } = recipe;
  const shown = recipe.sizes[size]!;
  const style = recipe.style ?? item.state.reviewed?.review?.sizes[0]?.style;
  const options = optionsOf({ ...recipe, style });
  const turn = TURNS[(TURNS.indexOf(options.turn) + 1) % TURNS.length];
  return (
    <fieldset className={styles.mend} disabled={item.status === 'working'} aria-label={t('generate.mendRow')}>
      <Row wrap>
        {kind !== 'furniture' && <CornersButton item={item} size={size} />}
        {!shown.photo && (
          <CommandButton
            command={mendRow}
            args={{ row, turn }}
            label={t('generate.row.turn')}
            icon={ArrowRotateClockwiseRegular}
          />
        )}
        <CommandButton
          command={chooseRowPhoto}
          args={{ row }}
          label={t('generate.row.otherPhoto')}
          icon={ImageRegular}
        />
        {kind !== 'furniture' && recipe.sizes.length > 1 && (
          <CommandButton
            command={chooseRowPhoto}
            args={{ row, size }}
            label={t('generate.row.sizePhoto', { size: `\u2068${labelOf(shown)}\u2069` })}
            icon={ImageAddRegular}
          />
        )}
        {shown.photo && (
          <CommandButton
            command={mendRowSize}
            args={{ row, size, photo: null }}
            label={t('generate.row.sharedPhoto')}
            icon={DismissRegular}
          />
        )}
      </Row>
      {kind !== 'furniture' && (
        <>
          <KindField kind={kind} kinds={MENDABLE_KINDS} onChange={(to) => run(mendRow, { row, kind: to })} />
          <OptionFields kind={kind} options={options} onChange={(change) => run(mendRow, { row, ...change })} />
        </>
      )}
    </fieldset>
  );
});
