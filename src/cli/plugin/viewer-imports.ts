import type { Plugin } from 'rolldown';
import { SHARED_IN_BROWSER } from '../../contracts/outside-plugin';

/** The bundler names it when an import is not among its exports. */
const API = '\0plinth/plugin, which in the viewer has only defineViewer and defineEffect';
const API_CODE = 'export const defineViewer = (viewer) => viewer; export const defineEffect = (effect) => effect;';

/** Refuses the workbench's packages. They would make shoppers fetch megabytes, and come with `model.ts` by accident. */
export function inViewer(): Plugin {
  const refused: readonly string[] = SHARED_IN_BROWSER.filter((name) => name !== 'three');
  return {
    name: 'plinth-viewer',
    resolveId(name, importer) {
      if (name === 'plinth/plugin') return API;
      if (refused.includes(name))
        this.error(
          `${importer} imports "${name}", which does not exist in the viewer. From a file that the workbench runs, viewer.ts may import only types.`,
        );
      return null;
    },
    load: (name) => (name === API ? API_CODE : null),
  };
}
