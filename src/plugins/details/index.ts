import { InfoRegular, TextBulletListTreeRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { selectPart } from './actions';
import { partChoices } from './api';
import { details, hidePart, parts, set, showPart, stated } from './model';

export default definePlugin({
  id: 'details',
  slices: [details, stated, parts],
  commands: [
    set,
    ...[selectPart, hidePart, showPart].map((command) => ({ ...command, choices: { part: partChoices } })),
  ],
  effects: [{ slice: parts, load: () => import('./preview') }],
  panels: [
    { id: 'details', dock: 'left', group: 'model', icon: InfoRegular, load: () => import('./Panel') },
    { id: 'parts', dock: 'left', group: 'model', icon: TextBulletListTreeRegular, load: () => import('./PartsPanel') },
  ],
});
