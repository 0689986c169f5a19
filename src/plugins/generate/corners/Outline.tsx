import type { ReactNode } from 'react';
import type { Corners } from '../contract/corners';
import type { PhotoView } from '../contract/photo-view';
import styles from './corners.module.css';

/** The inside of an SVG in the photo's pixels: the photo, dimmed outside the corners, with the top edge marked. */
export function Outline({ view, corners }: { view: PhotoView; corners?: Corners | null }): ReactNode {
  const { image, width, height } = view;
  const points = corners?.map(([x, y]) => `${x * width},${y * height}`);
  return (
    <>
      <image href={image} width={width} height={height} />
      {points && (
        <>
          <path className={styles.outside} d={`M0,0H${width}V${height}H0Z M${points.join(' ')}Z`} />
          <polygon className={styles.halo} points={points.join(' ')} />
          <polygon className={styles.edge} points={points.join(' ')} />
          <polyline className={styles.topEdge} points={points.slice(0, 2).join(' ')} />
        </>
      )}
    </>
  );
}
