import { defineOffloaded } from '../../platform/offload/offloaded';

export const makeFallback = defineOffloaded({
  name: 'viewer.makeFallback',
  load: async () => (await import('../../../pipeline/export/fallback-image')).fallbackOf,
});
