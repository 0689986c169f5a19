import { SESSION } from '../../services';
import { ONBOARDING } from '../../workbench/kit';
import { defineEssentialPlugin } from '../../workbench/kit/plugin-switches';
import { finish } from './actions';

export default defineEssentialPlugin({
  id: 'onboarding',
  commands: [finish],
  routes: [
    {
      path: ONBOARDING,
      access: [],
      title: 'onboarding.step1',
      page: () => import('./Wizard'),
      enter: (_, get) => (get(SESSION).user?.companyId ? '/' : undefined),
    },
  ],
});
