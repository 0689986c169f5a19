import { ArrowSyncRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { addFiles, convert, setUnit, setUp } from './actions';
import { alerts } from './alerts';

export default definePlugin({
  id: 'conversion',
  requires: ['editor'],
  services: [alerts],
  commands: [convert, setUnit, setUp, addFiles],
  panels: [{ id: 'conversion', dock: 'left', group: 'files', icon: ArrowSyncRegular, load: () => import('./Panel') }],
});
