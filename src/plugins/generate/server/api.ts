import { token } from '../../../core';
import type { generateModel } from './generate';
import type { findGeneration } from './generations';
import type { offeredPrices } from './offer';
import type { relabel } from './relabel';

export type { LabelContext, Labels } from './relabel';

/** Makes models from photos. */
export const GENERATOR = token<{ generateModel: typeof generateModel; offeredPrices: typeof offeredPrices }>(
  'generator',
);

/** What was made earlier. It holds while the plugin is off. */
export const GENERATIONS = token<{ findGeneration: typeof findGeneration; relabel: typeof relabel }>('generations');
