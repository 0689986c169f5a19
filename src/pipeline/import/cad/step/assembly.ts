// Which parts a STEP file has, which bodies each holds, and where each is used.
import type { mat4 } from 'gl-matrix';
import { identity } from '../../../geometry/surfaces';
import { checkLimit } from '../../../limits';
import type { StepFile } from './file';
import { between, frameOf, representationOf } from './placements';
import { idOf, idsOf, nameOf, type Value } from './values';

const IS_SOLID = /BREP|SOLID/;
const IS_SURFACES =
  /SURFACE_MODEL$|^TESSELLATED_SHELL$|^TRIANGULATED_|^COMPLEX_TRIANGULATED_|_SHELL$|^ADVANCED_FACE$|^FACE_SURFACE$/;
const IS_BOUNDED_SURFACE = /^(CURVE_BOUNDED|RECTANGULAR_TRIMMED|RECTANGULAR_COMPOSITE|B_SPLINE)_SURFACE/;
export const IS_STEP_NAME = /\.ste?p$/i;
const IS_DEFINITION = /^PRODUCT_DEFINITION(_WITH_ASSOCIATED_DOCUMENTS)?$/;

export interface Item {
  id: number;
  representation: number;
}

export interface Use {
  part: Part;
  /** In millimetres. */
  matrix: mat4;
  /** The entities by which a style may name this use. */
  ids: number[];
}

export interface Part {
  file: StepFile;
  name: string;
  representations: number[];
  bodies: Item[];
  uses: Use[];
  /** The file that holds its shape, if not this one. */
  external?: string;
}

export class Assembly {
  /** Whether there are wires or points, which are left out. */
  hasCurves = false;
  hasPoints = false;
  readonly parts: Part[] = [];
  private readonly byDefinition = new Map<number, Part>();
  private readonly owners = new Map<number, Part>();
  private readonly links = new Map<number, number[]>();
  /** The representations that belong to a use of a part, or to one of its features. */
  private readonly attached = new Map<number, number[]>();
  private readonly seen = new Set<number>();
  private items = 0;

  constructor(private readonly file: StepFile) {
    this.readProducts();
    const placing = this.readRelations();
    for (const part of this.parts) this.fill(part);
    this.readUses(placing);
    this.readStrays();
    this.readExternal();
  }

  get roots(): Part[] {
    const used = new Set(this.parts.flatMap(({ uses }) => uses.map(({ part }) => part)));
    const roots = this.parts.filter((part) => !used.has(part));
    // Parts that only hold each other are a cycle, which the caller finds.
    return roots.length ? roots : this.parts;
  }

  private addPart(name: string, representations: number[] = []): Part {
    const part = { file: this.file, name, representations, bodies: [], uses: [] };
    checkLimit(this.file.path, 'nodes', this.parts.push(part));
    for (const representation of representations) this.owners.set(representation, part);
    return part;
  }

  /** What a property, such as a shape, is the property of. */
  private subjectOf(property: number | undefined): number | undefined {
    return idOf(this.file.values(property)[2]);
  }

  private readProducts(): void {
    const { file } = this;
    for (const definition of file.all(IS_DEFINITION)) {
      const [code, name] = file.values(this.subjectOf(this.subjectOf(definition)));
      this.byDefinition.set(definition, this.addPart(nameOf(name) || (typeof code === 'string' ? code.trim() : '')));
    }
    for (const link of file.all(/^SHAPE_DEFINITION_REPRESENTATION$/)) {
      const [property, representation] = file.values(link).map(idOf);
      const subject = this.subjectOf(property);
      if (subject === undefined || representation === undefined) continue;
      const part = this.byDefinition.get(subject);
      part?.representations.push(representation);
      if (part) this.owners.getOrInsert(representation, part);
      else this.attached.getOrInsert(subject, []).push(representation);
    }
  }

  /** Returns, for each use of a part, the relation that places it. Other relations join the shapes of one part. */
  private readRelations(): Map<number | undefined, number[]> {
    const { file } = this;
    const placing = new Map<number | undefined, number[]>();
    for (const link of file.all(/^CONTEXT_DEPENDENT_SHAPE_REPRESENTATION$/)) {
      const [relation, property] = file.values(link).map(idOf);
      if (relation !== undefined) placing.set(this.subjectOf(property), [relation, link]);
    }
    const places = new Set(placing.values().map(([relation]) => relation));
    for (const relation of file.all(/^(SHAPE_)?REPRESENTATION_RELATIONSHIP$/)) {
      const [first, second] = this.relatedBy(relation);
      if (places.has(relation) || first === undefined || second === undefined) continue;
      if (file.is(relation, /WITH_TRANSFORMATION$/)) {
        const part = this.partOf(first);
        this.partOf(second).uses.push({ part, matrix: this.matrixOf(relation, part), ids: [relation] });
      } else {
        this.links.getOrInsert(first, []).push(second);
        this.links.getOrInsert(second, []).push(first);
      }
    }
    return placing;
  }

  private relatedBy(relation: number): (number | undefined)[] {
    return this.file
      .values(relation, /REPRESENTATION_RELATIONSHIP/)
      .slice(2, 4)
      .map(idOf);
  }

  private partOf(representation: number): Part {
    return (
      this.owners.get(representation) ??
      this.addPart(nameOf(representationOf(this.file, representation)[0]), [representation])
    );
  }

  private isBody(id: number): boolean {
    const { file } = this;
    if (file.is(id, IS_SOLID) || file.is(id, IS_SURFACES) || file.is(id, IS_BOUNDED_SURFACE)) return true;
    if (file.is(id, /^POINT_CLOUD/)) this.hasPoints = true;
    if (!file.is(id, /^GEOMETRIC_(CURVE_)?SET$|WIREFRAME/)) return false;
    const members = idsOf(file.values(id)[1]);
    if (members.some((member) => file.is(member, IS_BOUNDED_SURFACE))) return true;
    if (members.every((member) => file.is(member, /POINT$/))) this.hasPoints = true;
    else this.hasCurves = true;
    return false;
  }

  private fill(part: Part): void {
    const { file } = this;
    const own = new Set(part.representations);
    for (const representation of own)
      for (const other of this.links.get(representation) ?? []) {
        checkLimit(file.path, 'records', ++this.items);
        if ((this.owners.get(other) ?? part) === part) own.add(other);
      }
    part.representations = [...own];
    const bodies = new Map<number, Item>();
    for (const representation of own)
      for (const id of idsOf(representationOf(file, representation)[1])) {
        checkLimit(file.path, 'records', ++this.items);
        file.textOf(id);
        this.seen.add(id);
        if (file.is(id, /^MAPPED_ITEM$/)) part.uses.push(this.mappedUse(id, representation));
        else if (this.isBody(id)) bodies.set(id, { id, representation });
      }
    // AP242 may hold a part twice: exact, and as triangles.
    const exact = [...bodies.values()].filter(({ id }) => !file.is(id, /TESSELLATED|TRIANGULATED/));
    part.bodies = exact.length ? exact : [...bodies.values()];
  }

  private mappedUse(item: number, parent: number): Use {
    const { file } = this;
    const [map, target] = file
      .values(item, /^MAPPED_ITEM$/)
      .slice(-2)
      .map(idOf);
    const [origin, representation] = file.values(map).map(idOf);
    if (representation === undefined) throw file.invalid(`#${item}`);
    const matrix = between(frameOf(file, origin, representation), frameOf(file, target, parent));
    return { part: this.partOf(representation), matrix, ids: [item] };
  }

  /** Programs disagree on whether the part or the assembly comes first, in the relation and in its two frames. */
  private matrixOf(relation: number, part: Part): mat4 {
    const { file } = this;
    const related = this.relatedBy(relation);
    const isOwn = (representation?: number): boolean => part.representations.includes(representation!);
    const reversed = isOwn(related[1]) && !isOwn(related[0]);
    const [own, outer] = reversed ? related.toReversed() : related;
    const operator = idOf(file.values(relation, /WITH_TRANSFORMATION$/).at(-1));
    const frames = file
      .values(operator, /^ITEM_DEFINED_TRANSFORMATION$/)
      .slice(2)
      .map(idOf);
    if (!frames.length) {
      const frame = frameOf(file, operator, outer);
      return reversed ? between(frame, identity()) : frame;
    }
    const items = idsOf(representationOf(file, own)[1]);
    const [first, second] = frames.map((frame) => items.includes(frame!));
    const [from, to] = (first === second ? reversed : second) ? frames.toReversed() : frames;
    return between(frameOf(file, from, own), frameOf(file, to, outer));
  }

  private readUses(placing: Map<number | undefined, number[]>): void {
    const { file } = this;
    const mapped = new Map(this.parts.map((part) => [part, new Set(part.uses.map((use) => use.part))]));
    for (const occurrence of file.all(/^(NEXT|QUANTIFIED)_ASSEMBLY_(USAGE_OCCURRENCE|COMPONENT_USAGE)$/)) {
      const [parent, part] = file
        .values(occurrence, /OCCURRENCE$|USAGE$|^PRODUCT_DEFINITION_RELATIONSHIP$/)
        .slice(3, 5)
        .map(idOf)
        // Some programs name the part's shape in place of the part.
        .map((id) => this.byDefinition.get(id!) ?? this.byDefinition.get(this.subjectOf(id)!));
      if (!parent || !part) throw file.invalid(`#${occurrence}`);
      const links = placing.get(occurrence) ?? [];
      const attached = this.attached.get(occurrence) ?? [];
      if (!links.length && mapped.get(parent)!.has(part)) continue;
      const matrix = links.length ? this.matrixOf(links[0]!, part) : identity();
      parent.uses.push({ part, matrix, ids: [occurrence, ...links, ...attached] });
    }
  }

  /** Bodies that hang from a part's features, or from nothing. */
  private readStrays(): void {
    const { file } = this;
    const isEmpty = this.parts.every(({ bodies }) => !bodies.length);
    const features = new Map(
      this.attached.entries().flatMap(([feature, representations]) => {
        const owner = file.is(feature, /SHAPE_ASPECT$/)
          ? this.byDefinition.get(this.subjectOf(this.subjectOf(feature))!)
          : undefined;
        return representations.map((representation) => [representation, owner] as const);
      }),
    );
    for (const representation of file.all(/SHAPE_REPRESENTATION$/)) {
      const owner = features.get(representation);
      const counts = (id: number): boolean =>
        isEmpty || (owner && !owner.bodies.length) ? this.isBody(id) : file.is(id, /BREP/);
      const strays = idsOf(representationOf(file, representation)[1]).filter((id) => !this.seen.has(id) && counts(id));
      if (!strays.length) continue;
      const part = owner ?? this.partOf(representation);
      for (const id of strays) {
        this.seen.add(id);
        part.bodies.push({ id, representation });
      }
    }
  }

  private readExternal(): void {
    const { file } = this;
    const assigned = new Map<number, Value[]>();
    for (const assignment of file.all(/^APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT$/)) {
      const [name, , origin, documents] = file.values(assignment);
      for (const document of idsOf(documents)) assigned.set(document, [name, file.values(idOf(origin))[0]]);
    }
    const add = (definition: number, document: number | undefined): void => {
      const part = this.byDefinition.get(definition);
      if (!part || part.bodies.length || part.uses.length || !file.is(document, /^DOCUMENT_FILE$/)) return;
      // Programs disagree on which of these is the file's name.
      const names = [...(assigned.get(document!) ?? []), ...file.values(document).slice(0, 2)].map(nameOf);
      part.external = names.find((name) => IS_STEP_NAME.test(name)) ?? part.external ?? names.find(Boolean);
    };
    for (const link of file.all(/^APPLIED_DOCUMENT_REFERENCE$/)) {
      const [document, , subjects] = file.values(link);
      for (const subject of idsOf(subjects)) add(subject, idOf(document));
    }
    for (const definition of file.all(/_WITH_ASSOCIATED_DOCUMENTS$/))
      for (const document of idsOf(file.values(definition)[4])) add(definition, document);
  }
}
