// Meshes a STEP file's bodies a few at a time, so that memory is bounded and a faulty body spoils no other.
import type { OcctMesh } from 'occt-import-js';
import { checkLimit } from '../../../limits';
import type { Source } from '../../source';
import { bodyOf, meshedFaces, type Body } from '../body';
import type { Mesher } from '../mesher';
import { cadMessages } from '../messages';
import type { Item } from './assembly';
import { Extract, paintOfColour } from './extract';
import type { StepFile } from './file';
import { MILLIMETRE, unitOf } from './placements';
import type { Rule, Styles } from './styles';
import { IS_TRIANGULATED, triangulatedFace } from './tessellated';
import { idsOf } from './values';

const BATCH_CHARACTERS = 2_000_000;
/** The library searches all the bodies of a file for each face. */
const BATCH_BODIES = 25;
const IS_FACE = /^(ADVANCED_FACE|FACE_SURFACE|FACE|CURVE_BOUNDED_SURFACE)$/;

export interface Wanted extends Item {
  /** Of its part. */
  name: string;
  /** How often the model draws it. */
  uses: number;
}

export interface StyledBody extends Body {
  /** For each paint, the rules of the faces that have it. The first has none. */
  rules: Rule[][];
}

interface Plan {
  body: Wanted;
  entities: number[];
  faces: number;
  paints: Map<number, number>;
  rules: Rule[][];
}

export class Bodies {
  private readonly bodies = new Map<number, StyledBody>();
  private characters = 0;

  /** `scale` takes millimetres to the model's unit. */
  constructor(
    private readonly source: Source,
    private readonly file: StepFile,
    private readonly styles: Styles,
    private readonly mesher: Mesher,
    private readonly scale: number,
  ) {}

  async mesh(wanted: Iterable<Wanted>): Promise<Map<number, StyledBody>> {
    let batch: Plan[] = [];
    let sent = 0;
    for (const body of wanted) {
      const plan = this.planOf(body);
      if (this.file.is(body.id, /TESSELLATED|TRIANGULATED/)) this.addTriangulated(plan);
      else batch.push(plan);
      if (this.characters - sent < BATCH_CHARACTERS && batch.length < BATCH_BODIES) continue;
      await this.meshBatch(batch);
      batch = [];
      sent = this.characters;
    }
    await this.meshBatch(batch);
    return this.bodies;
  }

  private planOf(body: Wanted): Plan {
    const { file, styles } = this;
    const entities = file.reach([body.id]);
    for (const id of entities) checkLimit(file.path, 'decodedBytes', (this.characters += file.textOf(id).length));
    const shells = new Map<number, number>();
    for (const shell of entities.filter((id) => id !== body.id && styles.isStyled(id) && file.is(id, /_SHELL$/)))
      for (const face of idsOf(file.values(shell)[1])) shells.set(face, shell);

    const faces = entities.filter((id) => file.is(id, IS_FACE) || file.is(id, IS_TRIANGULATED));
    const rules: Rule[][] = [[]];
    const numbers = new Map([['[]', 0]]);
    const paints = new Map<number, number>();
    for (const face of faces) {
      const own = styles
        .rulesOf(...(shells.has(face) ? [shells.get(face)!, face] : [face]))
        .filter(({ finish }) => finish);
      const paint = numbers.getOrInsertComputed(JSON.stringify(own), () => rules.push(own) - 1);
      checkLimit(file.path, 'libraryMaterials', rules.length);
      if (paint) paints.set(face, paint);
    }
    return { body, entities, faces: faces.length, paints, rules };
  }

  private addTriangulated(plan: Plan): void {
    const { file } = this;
    const scale = (unitOf(file, plan.body.representation) ?? MILLIMETRE) / MILLIMETRE;
    const faces = plan.entities.filter((id) => file.is(id, IS_TRIANGULATED));
    const paints = new Map(faces.map((face) => [triangulatedFace(file, face, scale), plan.paints.get(face) ?? 0]));
    this.add({ ...plan, faces: faces.length }, [...paints.keys()], (_, mesh) => paints.get(mesh)!);
  }

  private async meshBatch(plans: Plan[]): Promise<void> {
    if (!plans.length) return;
    const extract = new Extract(this.file);
    for (const { body, entities, paints } of plans) extract.addBody(body, entities, paints);
    const shapes = await this.mesher.mesh('step', extract.text);
    if (!shapes && plans.length > 1) {
      await this.meshBatch(plans.slice(0, plans.length >> 1));
      return this.meshBatch(plans.slice(plans.length >> 1));
    }
    for (const plan of plans)
      this.add(plan, shapes?.get(String(plan.body.id)) ?? [], (face, mesh) =>
        paintOfColour(face.color ?? mesh.color ?? null),
      );
  }

  private add({ body, faces, rules }: Plan, meshes: OcctMesh[], paintOf: Parameters<typeof bodyOf>[2]): void {
    const meshed = meshedFaces(meshes);
    if (meshed < Math.max(1, faces, meshes.flatMap((mesh) => mesh.brep_faces).length))
      this.source.warn(cadMessages.facesMissing({ part: body.name || this.source.name }));
    if (!meshed) return;
    const triangles = meshes.reduce((sum, { index }) => sum + index.array.length / 3, 0);
    checkLimit(this.source.path, 'triangles', this.mesher.count(triangles * body.uses));
    this.bodies.set(body.id, { ...bodyOf(meshes, this.scale, paintOf), rules });
  }
}
