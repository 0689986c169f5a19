import { ArrowSyncRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { addFiles, compare, convert, setConvention, setUnit, setUp } from './actions';
import { alerts } from './alerts';
import { question } from './question';

export default definePlugin({
  id: 'conversion',
  requires: ['editor'],
  services: [alerts, question],
  commands: [convert, setUnit, setUp, compare, setConvention, addFiles],
  viewportOverlays: [{ load: () => import('./Asker') }],
  panels: [{ id: 'conversion', dock: 'left', group: 'files', icon: ArrowSyncRegular, load: () => import('./Panel') }],
});
