import pMap from 'p-map';

/** Enough to keep two cores busy to the end, and few enough to bound the memory of decoded images. */
const CONCURRENCY = 3;

export const mapImages = <T, R>(images: readonly T[], map: (image: T, index: number) => Promise<R>): Promise<R[]> =>
  pMap(images, map, { concurrency: CONCURRENCY });
