// What the scene draws, as a light tree that is checked against the limits before any geometry is built.
import { mat4 } from 'gl-matrix';
import { baseName } from '../../../contracts/files';
import type { Message } from '../../../contracts/message';
import { identity } from '../../geometry/surfaces';
import { damagedFile } from '../../refusal';
import { leftOutMessages } from '../messages';
import { usdMessages } from './messages';
import type { Prim } from './prim';
import { isShape } from './shapes';
import { edited } from './sites';
import { fixed, rotationOf, transformOf, vectorOf, type Transform } from './transforms';

export interface Part {
  prim: Prim;
  transform: Transform;
  /** An instance draws its prototype, which other instances share, and nothing of its own. */
  isInstance?: boolean;
  children: Part[];
}

/** The ways in which a file hides a prim, from the likeliest to be the product after all. */
export const HIDINGS = ['invisible', 'proxy', 'guide'];

const LEFT_OUT: [RegExp, (values: { type: string }) => Message][] = [
  [/^Camera$|Light(_1)?$/, () => leftOutMessages.camerasAndLights()],
  [/^(Points|BasisCurves|HermiteCurves|ParticleField.*)$/, () => leftOutMessages.linesAndPoints()],
  [/^Nurbs/, () => leftOutMessages.nurbs()],
  [/^(Volume|TetMesh|GenerativeProcedural|Preliminary_Text)$/, usdMessages.otherType],
];
const HOLDS_NOTHING_DRAWN = /^(Material|Shader|NodeGraph|GeomSubset|SkelAnimation|BlendShape)$/;
const UNANIMATED = ['points', 'visibility', 'positions', 'orientations', 'scales'];

const hasFaces = (mesh: Prim): boolean =>
  ['faceVertexCounts', 'faceVertexIndices'].some((name) => mesh.numbers(name)?.length);

export const isDrawn = ({ prim, isInstance }: Part): boolean =>
  !isInstance && (prim.type === 'Mesh' ? hasFaces(prim) : isShape(prim.type));

/** A part that holds only a skeleton does not. */
const drawsAnything = (part: Part): boolean => part.isInstance || isDrawn(part) || part.children.some(drawsAnything);

/** One walk over the scene. It gathers its notes, since the reader may walk again to show more. */
export class PartFinder {
  readonly notes = new Map<string, Message>();
  /** The names of what the file hides, if it holds anything to draw. */
  readonly hidden = new Set<string>();
  readonly types = new Set<string>();
  private readonly prototypes = new Map<Prim, Part | undefined>();

  constructor(
    private readonly path: string,
    private readonly shows: readonly string[],
  ) {}

  /** Returns nothing if there is nothing to draw. */
  find(root: Prim): Part | undefined {
    const part = this.partOf(root, 0);
    return part && drawsAnything(part) ? part : undefined;
  }

  private note(message: Message): void {
    this.notes.set(message.message, message);
  }

  private partOf(prim: Prim, depth: number): Part | undefined {
    prim.stage.composer.budget.check('nodeDepth', depth);
    if (HOLDS_NOTHING_DRAWN.test(prim.type)) return undefined;
    if (UNANIMATED.some((name) => (prim.track(name)?.length ?? 0) > 1)) this.note(usdMessages.otherAnimation());
    if (prim.opinions.some(({ spec }) => spec.hasClips)) this.note(usdMessages.clips());
    if (prim.opinions.some(({ spec }) => spec.properties?.values().some(({ hasSpline }) => hasSpline)))
      this.note(usdMessages.splines());
    // Scanning apps write a point cloud as a mesh with no faces, too.
    const type = prim.type === 'Mesh' && !hasFaces(prim) && prim.numbers('points')?.length ? 'Points' : prim.type;
    for (const [pattern, describe] of LEFT_OUT) if (pattern.test(type)) this.note(describe({ type }));
    this.types.add(type);

    const children =
      type === 'PointInstancer'
        ? this.instancesOf(prim, depth)
        : [...prim.children()].flatMap((child) => this.partOf(child, depth + 1) ?? []);
    const part = { prim, children, transform: transformOf(prim) };
    // A skeleton is often hidden while the meshes that it moves are not.
    if (type === 'Skeleton') return part;
    if (!children.length && !isDrawn(part)) return undefined;
    const hidings = HIDINGS.filter((each) => each === prim.text('visibility') || each === prim.text('purpose'));
    if (!hidings.length || !drawsAnything(part)) return part;
    this.hidden.add(prim.name);
    return hidings.every((each) => this.shows.includes(each)) ? part : undefined;
  }

  private prototypeAt(instancer: Prim, path: string, depth: number): Part | undefined {
    const prim = instancer.find(path);
    if (!prim) return void this.note(usdMessages.primMissing({ prim: path, file: baseName(this.path) }));
    return this.prototypes.getOrInsertComputed(prim, () => {
      const part = this.partOf(prim, depth + 2);
      return part && drawsAnything(part) ? part : undefined;
    });
  }

  private instancesOf(instancer: Prim, depth: number): Part[] {
    const { budget } = instancer.stage.composer;
    const picks = instancer.numbers('protoIndices') ?? [];
    budget.check('nodes', picks.length);
    const positions = instancer.numbers('positions') ?? [];
    const rotations = instancer.numbers('orientationsf') ?? instancer.numbers('orientations');
    const scales = instancer.numbers('scales');
    const ids = instancer.numbers('ids');
    const invisible = instancer.numbers('invisibleIds') ?? [];
    budget.spend('records', picks.length * 3 + invisible.length);
    if (instancer.numbers('primvars:displayColor')?.length)
      this.note(usdMessages.copyColours({ part: instancer.name }));
    const hiddenIds = new Set(invisible);
    const edits = instancer.opinions.map(({ spec }) => ({ edit: spec.inactiveIds, origin: spec }));
    const inactiveIds = new Set(edited(edits, String, budget).map(({ item }) => item));
    const prototypes = instancer.targets('prototypes').map((path) => this.prototypeAt(instancer, path, depth));
    if (positions.length !== picks.length * 3 || Array.from(picks).some((pick) => !(pick in prototypes)))
      throw damagedFile(this.path, usdMessages.instances({ part: instancer.name }));
    return Array.from(picks).flatMap((pick, at) => {
      const prototype = prototypes[pick];
      if (!prototype || inactiveIds.has(ids?.[at] ?? at)) return [];
      if (hiddenIds.has(ids?.[at] ?? at)) {
        this.hidden.add(prototype.prim.name);
        if (!this.shows.includes('invisible')) return [];
      }
      const matrix = mat4.fromRotationTranslationScale(
        identity(),
        rotations?.length ? rotationOf(rotations, at) : [0, 0, 0, 1],
        vectorOf(positions, at),
        scales?.length ? vectorOf(scales, at) : [1, 1, 1],
      );
      return { prim: prototype.prim, isInstance: true, transform: fixed(matrix), children: [prototype] };
    });
  }
}
