// The saved form of a dock layout. It is Plinth's own tree, so that it does not depend on the dock library.
import { z } from 'zod';

/** `size` is a share of the parent, in any unit. */
export interface Stack {
  size: number;
  panels: string[];
  active: string;
  maximised?: boolean;
}

export interface Split {
  size: number;
  direction: 'row' | 'column';
  children: LayoutNode[];
}

export type LayoutNode = Stack | Split;
export type Layout = LayoutNode | null;

const MAX_DEPTH = 12;
const MAX_ITEMS = 100;

const size = z.number().positive().max(1e6);
const panel = z.string().max(100);
const stack = z.object({
  size,
  panels: z.array(panel).max(MAX_ITEMS),
  active: panel,
  maximised: z.boolean().optional(),
});

const nodeWithin = (depth: number): z.ZodType<LayoutNode, LayoutNode> =>
  depth
    ? z.union([
        stack,
        z.object({
          size,
          direction: z.enum(['row', 'column']),
          children: z.array(nodeWithin(depth - 1)).max(MAX_ITEMS),
        }),
      ])
    : stack;

export const layoutNodeSchema = nodeWithin(MAX_DEPTH);

export function stacksOf(layout: Layout): Stack[] {
  return !layout ? [] : 'panels' in layout ? [layout] : layout.children.flatMap(stacksOf);
}

export const panelsOf = (layout: Layout): string[] => stacksOf(layout).flatMap(({ panels }) => panels);
