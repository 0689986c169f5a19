import { definePlugin } from 'plinth/plugin';
import { sign, useStandard } from './actions';
import { care, policy, set } from './model';
import { strings } from './strings';

export default definePlugin({
  id: 'care-label',
  strings,
  slices: [care],
  companySettings: [policy],
  commands: [set, useStandard, sign],
  panels: [{ id: 'care-label', dock: 'left', group: 'files', load: () => import('./Panel') }],
});
