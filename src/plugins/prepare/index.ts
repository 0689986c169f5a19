import { PuzzleCubePieceRegular } from '@fluentui/react-icons';
import { definePlugin, defineService, type Condition, type Fields, type Resolve } from '../../core';
import { inEditor } from '../../workbench/kit';
import { partChoices } from '../details/api';
import { selectNone } from '../library/api';
import { Choice, CHOICE } from './choice';
import {
  chooseBy,
  choosePieces,
  clearChoice,
  drawBoxes,
  isChoosing,
  nextPiece,
  pickPieces,
  previousPiece,
  selectParts,
  togglePiece,
} from './choose-actions';
import { flip, split, splitAll } from './mesh-actions';
import { movePart, prepared, putBack } from './model';
import { currentMove, selectedPart, selectedTarget } from './selection';

const ON_SELECTED = {
  context: (get: Resolve): Fields => ({ part: selectedPart(get) }),
  choices: { part: partChoices },
};

const whileChoosing: Condition = (get) => (inEditor(get) === true ? isChoosing(get) : inEditor(get));

export default definePlugin({
  id: 'prepare',
  requires: ['viewport', 'details', 'transform'],
  services: [defineService({ token: CHOICE, create: () => new Choice() })],
  slices: [prepared],
  commands: [
    choosePieces,
    chooseBy,
    drawBoxes,
    pickPieces,
    nextPiece,
    previousPiece,
    togglePiece,
    clearChoice,
    selectParts,
    split,
    splitAll,
    flip,
    { ...movePart, ...ON_SELECTED, current: currentMove },
    { ...putBack, ...ON_SELECTED },
  ],
  keys: [
    { key: 'x', command: choosePieces, when: inEditor },
    { key: 'escape', command: choosePieces, args: { on: false }, when: whileChoosing, sharedWith: selectNone },
    { key: 'b', command: drawBoxes, when: whileChoosing },
    { key: 'n', command: nextPiece, when: whileChoosing },
    { key: 'shift+n', command: previousPiece, when: whileChoosing },
    { key: 'shift+x', command: togglePiece, when: whileChoosing },
  ],
  buttons: [{ place: 'viewport', command: choosePieces, icon: PuzzleCubePieceRegular, order: 14 }],
  gizmoTargets: [selectedTarget],
  viewportTools: [{ load: () => import('./viewport-tool') }],
  viewportOverlays: [{ load: () => import('./ChoiceCard') }],
  panels: [
    { id: 'prepare', dock: 'right', group: 'view', icon: PuzzleCubePieceRegular, load: () => import('./Panel') },
  ],
});
