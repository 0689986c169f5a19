import { defineViewer } from '../../viewer/kit';
import effect from './effect';

export default defineViewer({
  slice: 'placement',
  effect,
  ar: ({ verticalPlacement, allowScaling }) => ({ wall: verticalPlacement, scalable: allowScaling }),
});
