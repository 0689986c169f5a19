import { definePlugin } from '../../core';
import { SESSION } from '../../services';
import { HOME, ONBOARDING } from '../../workbench/kit';
import { finish } from './actions';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

export default definePlugin({
  id: 'onboarding',
  strings: { en, tr, ar },
  commands: [finish],
  routes: [
    {
      path: ONBOARDING,
      access: [],
      title: 'onboarding.step1',
      page: () => import('./Wizard'),
      enter: (_, get) => (get(SESSION).user?.companyId ? HOME : undefined),
    },
  ],
});
