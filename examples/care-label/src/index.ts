import { definePlugin } from 'plinth/plugin';
import { care, set } from './model';
import { strings } from './strings';

export default definePlugin({
  id: 'care-label',
  strings,
  slices: [care],
  commands: [set],
  panels: [{ id: 'care-label', dock: 'left', group: 'files', load: () => import('./Panel') }],
});
