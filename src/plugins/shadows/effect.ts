import { ContactShadow, defineEffect } from '../../stage';
import type { Shadows } from './model';

export default defineEffect<Shadows>((stage) => {
  const shadow = new ContactShadow(stage);
  return {
    update: ({ shadowSoftness, shadowOpacity }) => shadow.set(shadowSoftness, shadowOpacity),
    dispose: () => shadow.dispose(),
  };
});
