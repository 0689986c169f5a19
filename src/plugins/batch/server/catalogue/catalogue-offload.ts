import { defineOffloaded } from '../../../../server/platform/offload/offloaded';
import type { StoredModel } from './stored';

const LIGHT_CHARACTERS = 100_000;

const isLightPage = (models: StoredModel[]): boolean =>
  models.reduce((sum, { document }) => sum + document.length, 0) <= LIGHT_CHARACTERS;

export const exportRows = defineOffloaded({
  name: 'catalogue.exportRows',
  load: async () => (await import('./export')).csvOf,
  isLight: isLightPage,
});

export const packEntries = defineOffloaded({
  name: 'catalogue.packEntries',
  load: async () => (await import('./import')).packedEntriesOf,
  isLight: isLightPage,
});

export const readColumns = defineOffloaded({
  name: 'catalogue.readColumns',
  load: async () => (await import('./import')).columnsOf,
});

export const planFile = defineOffloaded({
  name: 'catalogue.planFile',
  load: async () => (await import('./import')).importOf,
});

export const exportWorkbook = defineOffloaded({
  name: 'catalogue.exportWorkbook',
  load: async () => (await import('./export')).workbookOf,
});
