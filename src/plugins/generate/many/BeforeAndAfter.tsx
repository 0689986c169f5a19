import { Spinner } from '@fluentui/react-components';
import { CubeRegular, ImageOffRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { useT } from '../../../workbench/kit';
import { labelOf } from './differences';
import type { Item } from './item';
import styles from './many.module.css';

interface BeforeAndAfterProps {
  item: Item;
  size: number;
  large: boolean;
  onClick(): void;
}

/** The photo, and one size's result. The earlier pictures stay, dimmed, while new ones are drawn. */
export const BeforeAndAfter = observer(function BeforeAndAfter({
  item,
  size,
  large,
  onClick,
}: BeforeAndAfterProps): ReactNode {
  const t = useT();
  const { reviewed, target, plan, state } = item;
  const review = state.reviewed?.review;
  const drawn = review?.sizes[size];
  const isFurniture = target?.recipe.kind === 'furniture';
  const isExpected = plan !== undefined && !reviewed?.error && !state.skipped;
  const shown = target?.recipe.sizes[size];
  const figure = (picture: string | undefined, caption: string, missing?: ReactNode): ReactNode => (
    <figure>
      <div data-stale={picture !== undefined && !reviewed}>
        {picture ? <img src={picture} alt={caption} /> : (missing ?? <Spinner size="tiny" aria-hidden />)}
      </div>
      {large && <figcaption aria-hidden>{caption}</figcaption>}
    </figure>
  );
  const none = isExpected ? undefined : <ImageOffRegular />;
  return (
    // A shortcut for the pointer. The row's own button does the same.
    <div className={styles.pictures} aria-busy={isExpected && !reviewed} onClick={large ? undefined : onClick}>
      {figure(drawn?.photo ?? review?.photo, t('generate.row.photo'), none)}
      {figure(
        drawn?.result,
        t('generate.row.result', { size: shown ? labelOf(shown) : '' }),
        isFurniture || !isExpected ? <CubeRegular /> : undefined,
      )}
    </div>
  );
});
