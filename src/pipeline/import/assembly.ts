import { checkLimit } from '../limits';
import { damagedFile } from '../refusal';
import { damageMessages } from './messages';

interface Size {
  nodes: number;
  depth: number;
  triangles: number;
}

/**
 * Checks what an assembly comes to once each use of a part is a node, without making the nodes:
 * thirty parts that each hold the next twice are a billion. Returns its triangles.
 */
export function checkAssembly<Part>(
  path: string,
  root: Part,
  childrenOf: (part: Part) => Iterable<Part>,
  trianglesOf: (part: Part) => number,
): number {
  const sizes = new Map<Part, Size | 'open'>();
  function measure(part: Part, above: number): Size {
    const known = sizes.get(part);
    if (known === 'open') throw damagedFile(path, damageMessages.partCycle());
    checkLimit(path, 'nodeDepth', above + (known?.depth ?? 0));
    if (known) return known;
    sizes.set(part, 'open');
    const size = { nodes: 0, depth: 0, triangles: trianglesOf(part) };
    for (const child of childrenOf(part)) {
      const { nodes, depth, triangles } = measure(child, above + 1);
      checkLimit(path, 'nodes', (size.nodes += nodes + 1));
      size.depth = Math.max(size.depth, depth + 1);
      size.triangles += triangles;
    }
    sizes.set(part, size);
    return size;
  }
  const { triangles } = measure(root, 0);
  checkLimit(path, 'triangles', triangles);
  return triangles;
}
