import { defineOffloaded } from '../../../server/platform/offload/offloaded';

export const drawReview = defineOffloaded({
  name: 'generate.drawReview',
  load: async () => (await import('./draw-review')).review,
});
