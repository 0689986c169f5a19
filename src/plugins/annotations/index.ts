import { LocationAddRegular, LocationRegular } from '@fluentui/react-icons';
import { definePlugin, Scene } from '../../core';
import { EDITOR, inEditor } from '../../workbench/kit';
import { hasStage } from '../viewport/api';
import { add, deselect, edit, flyTo, next } from './actions';
import { focus } from './focus';
import {
  annotations,
  choices,
  copyToAll,
  describe,
  insert,
  move,
  remove,
  reorder,
  shownPins,
  type Annotations,
} from './model';

/** Unlike a visitor's pins, they keep the numbers that the panel shows. */
function pinsIn({ context }: Scene): Annotations {
  return { annotations: shownPins(context.read(annotations), context) };
}

export default definePlugin({
  id: 'annotations',
  requires: ['viewport'],
  slices: [annotations],
  services: [focus],
  commands: [add, insert, edit, describe, move, reorder, remove, flyTo, deselect, next, copyToAll],
  keys: [
    { key: 'a', command: add, when: inEditor },
    { key: 'shift+a', command: next, when: inEditor },
  ],
  buttons: [{ place: 'viewport', command: add, icon: LocationAddRegular, order: 15 }],
  finders: [
    {
      title: 'panel.annotations',
      icon: LocationRegular,
      when: [inEditor, hasStage],
      list: (get) =>
        choices
          .annotation(get)
          .map(({ value, label }) => ({ title: label, command: flyTo, args: { annotation: value } })),
    },
  ],
  effects: [{ slice: annotations, read: pinsIn, load: () => import('./effect') }],
  panels: [{ id: 'annotations', dock: 'right', group: 'view', icon: LocationRegular, load: () => import('./Panel') }],
  viewportTools: [{ load: () => import('./gestures') }],
  widgets: [{ place: 'overlay', arrangement: EDITOR, load: () => import('./PinEditor') }],
});
