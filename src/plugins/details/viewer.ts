import { defineViewer } from '../../viewer/kit';
import type { details, stated } from './model';

export default [
  defineViewer<typeof details.defaults>({
    slice: 'details',
    ar: ({ productUrl }) => (productUrl ? { link: productUrl } : {}),
  }),
  defineViewer<typeof stated.defaults>({
    slice: 'stated',
    statedSize: ({ statedWidth, statedHeight, statedDepth }) => [statedWidth, statedHeight, statedDepth],
  }),
];
