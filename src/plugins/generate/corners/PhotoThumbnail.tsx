import { Spinner } from '@fluentui/react-components';
import { ImageProhibitedRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { useT } from '../../../workbench/kit';
import type { Corners } from '../contract/corners';
import type { PhotoRef } from '../contract/photo-view';
import styles from './corners.module.css';
import { Outline } from './Outline';
import { usePhotoView } from './use-photo-view';

interface Props {
  photo: PhotoRef;
  /** Changes when another photo takes the place of this one. */
  version?: string;
  corners?: Corners | null;
}

/** A photo with its corners outlined. It is as wide as its parent, and 4:3 unless that sets `--thumbnail-ratio`. */
export const PhotoThumbnail = observer(function PhotoThumbnail({ photo, version, corners }: Props): ReactNode {
  const t = useT();
  const { view, error } = usePhotoView(photo, 'thumbnail', version);
  const label = error ? t(error) : t(corners ? 'generate.corners.outlined' : 'generate.corners.photo');
  return (
    <div className={styles.thumbnail} role="img" aria-label={label} aria-busy={!view && !error} title={error && label}>
      {view && (
        <svg viewBox={`0 0 ${view.width} ${view.height}`}>
          <Outline view={view} corners={corners} />
        </svg>
      )}
      {error && <ImageProhibitedRegular />}
      {!view && !error && <Spinner size="extra-tiny" delay={200} aria-hidden />}
    </div>
  );
});
