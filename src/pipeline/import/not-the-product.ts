// What a file holds beside the product: hidden objects, and the aids of game engines, which only their names give away.
import { getBounds, type Document, type Node } from '@gltf-transform/core';
import { KHRNodeVisibility, type Visibility } from '@gltf-transform/extensions';
import type { Convention } from '../../contracts/conversion';
import { nodesOf, sizeOf } from '../geometry/surfaces';
import type { Source } from './source';

const COLLISION = [
  // Unreal's prefixes, after any namespace of Maya's. Only UCX means nothing else, wherever it stands.
  /(^|[:|])(UBX|USP|UCP|MCDCX)_|(?<![a-z\d])UCX(?![a-z])/i,
  // Godot's suffixes.
  /[-_$]((conv)?colonly|occonly|noimp)(\.\d+)?$/i,
  /(?<![a-z])(colliders?|convex[-_ ]?hull)(?![a-z])|^collision[-_]/i,
  /(?<![a-z])collisions?([-_. ]?(mesh|box|hull|shape))?([-_. ]?\(?\d+\)?)*$/i,
];
/** Catalogues that are translated from Chinese call a bumper so. */
const BUMPER = /anti[-_ ]?collision|collision[-_ ]?(pad|strip|guard|bumper|corner|protect)/i;
/** LOD 100 to 500 are of building models, where more is finer. */
const LEVEL = /(?:^|[-_. :|([]+)LOD[-_ ]?(0?\d{1,2})(?![a-z\d])[)\]]?/i;

const nameOf = (node: Node): string => node.getName() || (node.getMesh()?.getName() ?? '');
/** With the words of `SeatLOD1` or `SeatCollider` set apart. */
const wordsOf = (node: Node): string => nameOf(node).replace(/(?<=[a-z\d])(?=L[Oo][Dd]|Colli|Convex)/g, '_');

const isCollisionHull = (name: string): boolean =>
  COLLISION.some((pattern) => pattern.test(name)) && !BUMPER.test(name);

function partsIn(node: Node): Node[] {
  const parts: Node[] = [];
  node.traverse((each) => each.getMesh() && parts.push(each));
  return parts;
}

const diagonalOf = (node: Node): number => Math.hypot(...sizeOf(getBounds(node)));

/** For a reader: marks a node, and all that is under it, as hidden in the file. */
export const hide = (document: Document, node: Node): Node =>
  node.setExtension(
    'KHR_node_visibility',
    document.createExtension(KHRNodeVisibility).createVisibility().setVisible(false),
  );

const isHidden = (node: Node): boolean => node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false;

/** Those with a finer level beside them, or anywhere under the same name. A name without a level is the finest. */
function coarserLevels(nodes: Node[]): Node[] {
  const levelled = nodes.filter((node) => LEVEL.test(wordsOf(node)) && partsIn(node).length);
  const levelOf = (node: Node): number => Number(LEVEL.exec(wordsOf(node))![1]);
  const stemOf = (node: Node): string => wordsOf(node).replace(LEVEL, '').toLowerCase();
  const finest = new Map<string, number>();
  for (const node of levelled) finest.set(stemOf(node), Math.min(finest.get(stemOf(node)) ?? Infinity, levelOf(node)));
  for (const node of nodes) if (node.getMesh() && !LEVEL.test(wordsOf(node))) finest.set(stemOf(node), 0);
  const coarser = new Set(levelled.filter((node) => levelOf(node) > finest.get(stemOf(node))!));

  // Under another name, a part that is much smaller than each of the finest is no copy of one.
  for (const siblings of Map.groupBy(levelled, (node) => node.getParentNode()).values()) {
    const level = siblings.reduce((least, node) => Math.min(least, levelOf(node)), Infinity);
    const others = siblings.filter((node) => levelOf(node) > level && !coarser.has(node));
    if (!others.length) continue;
    const smallest = siblings
      .filter((node) => levelOf(node) === level)
      .reduce((least, node) => Math.min(least, diagonalOf(node)), Infinity);
    for (const node of others) if (diagonalOf(node) >= smallest / 2) coarser.add(node);
  }
  return levelled.filter((node) => coarser.has(node));
}

/** If that is all of the file, it is the product after all. */
function leaveOut(source: Source, nodes: Node[], convention: Convention, found: Node[]): void {
  const unwanted = new Map(found.map((node) => [node, partsIn(node)] as const).filter(([, parts]) => parts.length));
  const parts = new Set([...unwanted.values()].flat());
  if (nodes.every((node) => !node.getMesh() || parts.has(node))) return;
  for (const [node, own] of unwanted)
    if (source.follows(convention, nameOf(node))) for (const part of own) part.setMesh(null).setSkin(null);
}

export function leaveOutAids(source: Source, document: Document): void {
  const nodes = nodesOf(document);
  leaveOut(source, nodes, 'hidden', nodes.filter(isHidden));
  leaveOut(
    source,
    nodes,
    'collisionHulls',
    nodes.filter((node) => isCollisionHull(wordsOf(node))),
  );
  leaveOut(source, nodes, 'levelsOfDetail', coarserLevels(nodes));
}
