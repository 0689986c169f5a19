import type { StoredLayout } from './contract';
import type { LayoutNode, Split, Stack } from '../../contracts/layout';
import { EDITOR, PORTAL, type DockState } from '../../workbench/kit';

const tabs = (size: number, ...panels: string[]): Stack => ({ size, panels, active: panels[0]! });
const column = (size: number, ...children: LayoutNode[]): Split => ({ size, direction: 'column', children });
const layout = (arrangement: string, ...children: LayoutNode[]): StoredLayout => ({
  format: 1,
  arrangement,
  root: { size: 1, direction: 'row', children },
});

/** Each is titled `layouts.shipped.{id}`. Edit is the editor's default, so that it has every plugin's tools. */
export const SHIPPED: Record<string, (dock: DockState) => StoredLayout> = {
  edit: (dock) => ({ format: 1, arrangement: EDITOR, root: dock.defaultOf(EDITOR, 'viewport') ?? tabs(1, 'viewport') }),
  materials: () =>
    layout(
      EDITOR,
      column(23, tabs(55, 'finishes'), tabs(45, 'variants', 'parts', 'lighting')),
      tabs(50, 'viewport'),
      tabs(27, 'materials'),
    ),
  review: () =>
    layout(
      EDITOR,
      tabs(72, 'viewport'),
      column(28, tabs(55, 'audit', 'annotations', 'details'), tabs(45, 'releases', 'history')),
    ),
  catalogue: () => layout(PORTAL, tabs(70, 'library', 'analytics'), tabs(30, 'upload')),
};
