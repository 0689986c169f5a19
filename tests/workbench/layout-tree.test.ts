import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { panelsOf, stacksOf } from '../../src/contracts/layout';
import { withAbsent } from '../../src/workbench/dock/absent-panels';
import { withMoved, neighbourOf, withResized, withSplit } from '../../src/workbench/dock/layout-moves';
import { overcrowds, withRoom } from '../../src/workbench/dock/layout-room';
import {
  withAdded,
  asOneStack,
  withFocused,
  filterPanels,
  mirrored,
  restoreLayout,
  savedLayoutSchema,
  withMaximisedToggled,
} from '../../src/workbench/dock/layout-tree';
import { SEEDED } from '../support/files';

const PANELS = [
  { id: 'viewport', dock: 'main' },
  { id: 'library', dock: 'main' },
  { id: 'details', dock: 'left' },
  { id: 'lighting', dock: 'right', group: 'look' },
  { id: 'camera', dock: 'right' },
  { id: 'shadows', dock: 'right' },
  { id: 'strip', dock: 'bottom' },
];
const ids = PANELS.map(({ id }) => id);
const editor = restoreLayout(null, 'editor', 'viewport', PANELS);

it('puts each panel of an arrangement where it asks to be', () => {
  expect(stacksOf(editor).map(({ panels }) => panels)).toEqual([
    ['details'],
    ['viewport'],
    ['strip'],
    ['lighting'],
    ['camera', 'shadows'],
  ]);
  expect(editor.children.map(({ size }) => size)).toEqual([21, 53, 26]);
  expect(panelsOf(restoreLayout(null, 'portal', 'library', PANELS))).toEqual(['library']);
});

it('keeps a closed panel closed, keeps the place of one whose plugin is off, and adds a new one', () => {
  const saved = { format: 1, root: filterPanels(editor, (id) => id !== 'camera'), known: ids };
  const today = [...PANELS.filter(({ id }) => id !== 'details'), { id: 'ruler', dock: 'right' }];
  expect(panelsOf(restoreLayout(saved, 'editor', 'viewport', today))).toEqual([
    'details',
    'viewport',
    'strip',
    'lighting',
    'shadows',
    'ruler',
  ]);
});

it('gives a layout saved before a panel existed that panel, in the stack that is most of its group', () => {
  const stack = (...panels) => ({ size: 1, panels, active: panels.at(-1) });
  const column = { size: 1, direction: 'column', children: [stack('lighting'), stack('camera', 'shadows', 'ar')] };
  const root = { size: 1, direction: 'row', children: [stack('viewport'), column] };
  const groups = { materials: 'look', lighting: 'look', shadows: 'look', camera: 'view', ar: 'view', ruler: 'view' };
  const today = [
    PANELS[0],
    { id: 'audit', dock: 'left' },
    ...Object.entries(groups).map(([id, group]) => ({ id, group, dock: 'right' })),
  ];
  const layout = restoreLayout({ format: 1, root, known: panelsOf(root) }, 'editor', 'viewport', today);
  expect(stacksOf(layout).map(({ panels, active }) => [panels.join(' '), active])).toEqual([
    ['audit', 'audit'],
    ['viewport', 'viewport'],
    ['lighting materials', 'lighting'],
    ['camera shadows ar ruler', 'ar'],
  ]);
});

it('is one stack on a narrow screen, with the last panel that was used in front', () => {
  expect(asOneStack(editor, PANELS, ['camera', 'library'])).toEqual({
    size: 1,
    panels: ['viewport', 'details', 'strip', 'lighting', 'camera', 'shadows'],
    active: 'camera',
  });
  expect(asOneStack(null, PANELS, [])).toBeNull();
});

const groups = (layout) => stacksOf(layout).map(({ panels }) => panels.join(' '));

it('finds the stack beside a panel, and of two the one used last', () => {
  const beside = (...args) => neighbourOf(editor, ...args)?.active;
  expect(['left', 'right', 'up', 'down'].map((side) => beside('viewport', side))).toEqual([
    'details',
    'lighting',
    undefined,
    'strip',
  ]);
  expect([beside('viewport', 'right', ['camera']), beside('strip', 'right', ['lighting'])]).toEqual([
    'camera',
    'camera',
  ]);
});

it('moves a panel into the next stack or to the edge, and splits one off', () => {
  expect(groups(withMoved(editor, 'shadows', 'up'))).toEqual([
    'details',
    'viewport',
    'strip',
    'lighting shadows',
    'camera',
  ]);
  expect(withMoved(editor, 'shadows', 'right').children.map(groups)).toEqual([
    ['details'],
    ['viewport', 'strip'],
    ['lighting', 'camera'],
    ['shadows'],
  ]);
  expect(withMoved(editor, 'details', 'left')).toBe(editor);
  expect(
    withSplit(editor, 'shadows', 'up').children[2].children.map(({ active, size }) => [active, Math.round(size)]),
  ).toEqual([
    ['lighting', 58],
    ['shadows', 21],
    ['camera', 21],
  ]);
});

it('resizes at the cost of the largest sibling, and leaves each some room', () => {
  const widths = (by) => withResized(editor, 'camera', 'row', by).children.map(({ size }) => Math.round(size));
  expect([0.04, 1, -1].map(widths)).toEqual([
    [21, 49, 30],
    [21, 12, 67],
    [21, 67, 12],
  ]);
  expect(withResized(editor, 'details', 'column', 0.04)).toEqual(editor);
});

/** Each stack's panels and its width, in a dock of that width. */
function widthsOf(node, width) {
  if ('panels' in node) return [[node.panels.join(' '), Math.round(width)]];
  const total = node.children.reduce((sum, { size }) => sum + size, 0);
  return node.children.flatMap((child) =>
    widthsOf(child, node.direction === 'row' ? (width * child.size) / total : width),
  );
}

it('widens a nested split at the cost of the largest stack, and knows when there is no room', () => {
  const room = { row: 1194, column: 700 };
  const split = withSplit(editor, 'shadows', 'right');
  expect(withRoom(editor, room)).toEqual(editor);
  expect(Object.fromEntries(widthsOf(withRoom(split, room), 1200))).toEqual({
    details: 252,
    viewport: 536,
    strip: 536,
    lighting: 412,
    camera: 206,
    shadows: 206,
  });
  const small = { row: 600, column: 700 };
  expect([overcrowds(editor, split, room), overcrowds(editor, split, small), overcrowds(split, editor, small)]).toEqual(
    [false, true, false],
  );
});

it('puts any absent panels back where they were', async () => {
  const property = fc.property(fc.subarray(ids), (absent) => {
    const isAbsent = (id) => absent.includes(id);
    const shown = filterPanels(editor, (id) => !isAbsent(id));
    expect(widthsOf(withAbsent(shown, editor, isAbsent), 1000)).toEqual(widthsOf(editor, 1000));
  });
  await fc.assert(property, SEEDED);
});

it('keeps an absent panel with the tabs that it was among, or beside the rest if they all closed', () => {
  const isAbsent = (id) => id === 'shadows';
  const shown = filterPanels(editor, (id) => !isAbsent(id));
  expect(groups(withAbsent(withMoved(shown, 'camera', 'up'), editor, isAbsent))).toContain('lighting camera shadows');
  const library = { size: 1, panels: ['library'], active: 'library' };
  expect(groups(withAbsent(library, editor, isAbsent))).toEqual(['library', 'shadows']);
});

it('stays a valid layout of the open panels, whatever is done to it', async () => {
  const kinds = fc.constantFrom('open', 'close', 'maximise', 'move', 'split', 'resize');
  const moves = fc.array(fc.tuple(kinds, fc.constantFrom(...PANELS), fc.constantFrom('left', 'right', 'up', 'down')), {
    maxLength: 30,
  });
  const property = fc.property(moves, (run) => {
    const open = new Set(panelsOf(editor));
    let layout = editor;
    for (const [move, panel, side] of run) {
      if (move === 'move' && open.has(panel.id)) layout = withMoved(layout, panel.id, side);
      if (move === 'split') layout = withSplit(layout, panel.id, side);
      if (move === 'resize')
        layout = withResized(
          layout,
          panel.id,
          /left|right/.test(side) ? 'row' : 'column',
          /left|up/.test(side) ? -0.3 : 0.3,
        );
      if (move === 'open') layout = open.add(panel.id) && withFocused(withAdded(layout, panel, PANELS), panel.id);
      if (move === 'maximise') layout = withMaximisedToggled(layout, panel.id);
      if (move === 'close' && open.delete(panel.id)) layout = filterPanels(layout, (id) => id !== panel.id);
    }
    expect(panelsOf(layout).toSorted()).toEqual([...open].toSorted());
    const isAbsent = (id) => !open.has(id);
    const saved = savedLayoutSchema.parse({ format: 1, root: withAbsent(layout, editor, isAbsent), known: [] });
    expect(panelsOf(saved.root).toSorted()).toEqual([...new Set([...open, ...panelsOf(editor)])].toSorted());
    expect(groups(filterPanels(saved.root, (id) => open.has(id)))).toEqual(groups(layout));
    expect(stacksOf(layout).every(({ panels, active }) => panels.includes(active))).toBe(true);
    expect(stacksOf(layout).filter(({ maximised }) => maximised).length).toBeLessThan(2);
    expect(savedLayoutSchema.parse({ format: 1, root: mirrored(mirrored(layout)), known: [] }).root).toEqual(layout);
  });
  await fc.assert(property, SEEDED);
});
