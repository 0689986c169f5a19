import { defineService, token, type Disposable } from '../../core';
import { OPEN_MODEL } from '../../services';

/** Has the browser ask before a tab with unsaved edits is closed or reloaded. */
export const unloadGuard = defineService({
  token: token<Disposable>('editor.unload-guard'),
  needs: { model: OPEN_MODEL },
  eager: true,
  create({ model }) {
    const ask = (event: BeforeUnloadEvent): void => void (model.dirty && event.preventDefault());
    window.addEventListener('beforeunload', ask);
    return { dispose: () => window.removeEventListener('beforeunload', ask) };
  },
});
