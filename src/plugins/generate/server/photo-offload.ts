import type { Options } from '../contract/generation';
import type { Photo } from '../pipeline/photo';
import { defineOffloaded } from '../../../server/platform/offload/offloaded';

export const drawPreview = defineOffloaded({
  name: 'generate.drawPreview',
  load: async () => (await import('./draw-preview')).draw,
});

export const preparePhoto = defineOffloaded({
  name: 'generate.preparePhoto',
  async load() {
    const { photoForProvider } = await import('../pipeline/furniture');
    return ({ photo, turn }: { photo: Photo; turn?: Options['turn'] }) => photoForProvider(photo, turn);
  },
});
