import { ImageAddRegular, ImageRegular } from '@fluentui/react-icons';
import { definePlugin } from '../../core';
import { inEditor } from '../../workbench/kit';
import { download, snapshot } from './actions';
import { pin, poster, unpin } from './model';

export default definePlugin({
  id: 'poster',
  requires: ['viewport'],
  slices: [poster],
  commands: [snapshot, download, pin, unpin],
  keys: [
    { key: 'p', command: snapshot, when: inEditor },
    { key: 'shift+p', command: download, when: inEditor },
  ],
  buttons: [{ place: 'viewport', command: snapshot, icon: ImageAddRegular, order: 20 }],
  panels: [{ id: 'poster', dock: 'right', group: 'look', icon: ImageRegular, load: () => import('./Panel') }],
  viewportOverlays: [{ load: () => import('./FirstThumbnail') }],
});
