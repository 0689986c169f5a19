import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Corners } from '../contract/corners';
import type { PhotoView } from '../contract/photo-view';
import { straighten } from './straighten';

/** Few enough pixels to follow a drag on a phone. */
const SOURCE_SIDE = 1000;
const RESULT_SIDE = 560;

async function decode({ image, width, height }: PhotoView): Promise<ImageData> {
  const picture = Object.assign(new Image(), { src: image });
  await picture.decode();
  const scale = Math.min(1, SOURCE_SIDE / Math.max(width, height));
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  const context = Object.assign(document.createElement('canvas'), size).getContext('2d', { willReadFrequently: true })!;
  context.drawImage(picture, 0, 0, size.width, size.height);
  return context.getImageData(0, 0, size.width, size.height);
}

/** What lies within the corners, set straight. */
export function Straightened({
  view,
  corners,
  label,
}: {
  view: PhotoView;
  corners: Corners;
  label: string;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [source, setSource] = useState<ImageData>();
  // The corners can be set without this picture.
  useEffect(() => void decode(view).then(setSource, () => undefined), [view]);
  useEffect(() => {
    if (!source) return;
    const { data, width, height } = straighten(source, corners, RESULT_SIDE);
    Object.assign(canvas.current!, { width, height })
      .getContext('2d')!
      .putImageData(new ImageData(data, width, height), 0, 0);
  }, [source, corners]);
  return <canvas ref={canvas} role="img" aria-label={label} aria-busy={!source} />;
}
