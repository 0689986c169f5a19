import { defineOffloaded } from '../../../server/platform/offload/offloaded';
import { isLight, LIGHT_VALUES } from '../../../server/platform/offload/weight';

export const checkMacro = defineOffloaded({
  name: 'batches.checkMacro',
  load: async () => (await import('./plan')).planOf,
  isLight: (macro) => isLight(macro),
});

/** What validating a slice for one variant costs, in values. */
const EDIT_VALUES = 20;
const LIGHT_STEP_CHARACTERS = 4000;

export const editDocument = defineOffloaded({
  name: 'batches.editDocument',
  load: async () => (await import('./edit-document')).applyPlan,
  // Each step may go over the whole document, give its arguments to every variant, and look a name up in a list.
  isLight({ document, facts, plan: { steps }, finishes }) {
    const names = [...facts.values()].reduce((sum, { parts, materials }) => sum + parts.length + materials.length, 0);
    return (
      steps.length * document.variants.length * (EDIT_VALUES + names + finishes.length) <= LIGHT_VALUES &&
      JSON.stringify(steps).length <= LIGHT_STEP_CHARACTERS &&
      isLight(document, LIGHT_VALUES / steps.length)
    );
  },
});
