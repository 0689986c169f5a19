import { reaction } from 'mobx';
import { defineService, token, type Disposable } from '../../core';
import { OPEN_MODEL } from '../../services';
import { NAVIGATION } from '../../workbench/kit';

/** Keeps the variant on screen in the editor's address, so that a reload or a copied link shows the same one. */
export const addressFollower = defineService({
  token: token<Disposable>('editor.address-follower'),
  needs: { model: OPEN_MODEL, navigation: NAVIGATION },
  eager: true,
  create: ({ model, navigation }) => ({
    dispose: reaction(
      () => [model.scene?.variant, navigation.visit] as const,
      ([variant]) => {
        const parts = location.pathname.split('/');
        if (variant === undefined || parts[1] !== 'editor' || parts[3] !== model.id || parts[4] === String(variant))
          return;
        // Bypass the router, which would treat this as a new visit and bring the 3D view to the front.
        history.replaceState(
          history.state,
          '',
          parts.with(4, String(variant)).join('/') + location.search + location.hash,
        );
      },
    ),
  }),
});
