import { defineViewer } from '../../viewer/kit';
import type { details } from './model';

export default defineViewer<typeof details.defaults>({
  slice: 'details',
  ar: ({ productUrl }) => (productUrl ? { link: productUrl } : {}),
});
