import { defineOffloaded } from '../../../server/platform/offload/offloaded';

export const prepareMap = defineOffloaded({
  name: 'finishes.prepareMap',
  load: async () => (await import('./maps')).mapOf,
});

export const drawSwatch = defineOffloaded({
  name: 'finishes.drawSwatch',
  load: async () => (await import('./maps')).swatchFileOf,
});
