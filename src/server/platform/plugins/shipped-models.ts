import { basename, dirname } from 'node:path';
import type { Slice } from '../../../core';

const MODULES = import.meta.glob<Record<string, unknown>>('../../../plugins/*/model.ts', { eager: true });

/** What each `model.ts` of this build exports, by its plugin's id. */
export const SHIPPED_MODELS = new Map(Object.entries(MODULES).map(([path, model]) => [basename(dirname(path)), model]));

/** Also those of the plugins that are off: what they stored is still searched, kept and backed up. */
export const SHIPPED_SLICES: readonly Slice[] = [...SHIPPED_MODELS.values()]
  .flatMap((model) => Object.values(model))
  .filter((item): item is Slice => (item as Partial<Slice> | undefined)?.kind === 'slice');
