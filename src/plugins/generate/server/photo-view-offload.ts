import { defineOffloaded } from '../../../server/platform/offload/offloaded';

export const drawPhotoView = defineOffloaded({
  name: 'generate.drawPhotoView',
  load: async () => (await import('./draw-photo')).drawPhoto,
});
