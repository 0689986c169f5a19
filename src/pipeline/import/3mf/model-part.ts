// Parses one of a package's model parts.
import type { mat4 } from 'gl-matrix';
import { METRES_IN } from '../../../contracts/conversion';
import { checkLimit } from '../../limits';
import { damagedFile, Refusal } from '../../refusal';
import { damageMessages, importMessages, warningMessages } from '../messages';
import { NumberList } from '../number-list';
import type { Source } from '../source';
import { numberOf } from '../text-bytes';
import { unescaped, type XmlAttributes } from '../xml/xml-stream';
import { threeMfMessages } from './messages';
import { partName, type Package } from './package';

const UNITS = new Map([
  ['micron', 1e-6],
  ['millimeter', METRES_IN.mm],
  ['centimeter', METRES_IN.cm],
  ['inch', METRES_IN.in],
  ['foot', METRES_IN.ft],
  ['meter', 1],
]);
const KNOWN_NAMESPACE = /\/3dmanufacturing\/(core|material|production|trianglesets)\//;
const GROUPS =
  /^(basematerials|colorgroup|texture2d|texture2dgroup|compositematerials|multiproperties|\w+displayproperties)$/;
const SHAPING_EXTENSIONS = /^(beamlattice|booleanshape|displacementmesh|levelset)$/;
const MAX_VERTICES_PER_TRIANGLE = 3;
export const NONE = -1;

/** A build item or a component. */
export interface Use {
  part: string;
  id: number;
  matrix?: mat4;
}

export interface ModelObject {
  id: number;
  name: string;
  isSupport: boolean;
  positions: NumberList<Float64Array>;
  corners: NumberList<Int32Array>;
  /** The group and the entry in it that a triangle takes if it names none. */
  property: [number, number];
  /** A group and three entries for each triangle, up to the last that names any. */
  properties: NumberList<Int32Array>;
  components: Use[];
}

/** A resource that holds materials, colours, texture coordinates or mixes of them. */
export interface Group {
  kind: string;
  attributes: XmlAttributes;
  entries: XmlAttributes[];
  /** For the kinds that may have an entry for each vertex: u and v, 0xRRGGBBAA, or one entry of each layer. */
  numbers: NumberList<Float64Array>;
}

export interface ModelPart {
  metresPerUnit: number;
  objects: Map<number, ModelObject>;
  groups: Map<number, Group>;
  items: Use[];
}

export const listOf = (text = ''): number[] => text.split(/\s+/).filter(Boolean).map(numberOf);
export const rgbaOf = (text = ''): number =>
  Number.parseInt(text.trim().replace('#', '').padEnd(8, 'f').slice(0, 8), 16);

function checkExtensions({ name: file }: Source, attributes: XmlAttributes): void {
  for (const prefix of attributes.requiredextensions?.match(/\S+/g) ?? []) {
    const namespace = attributes[`xmlns:${prefix}`] ?? prefix;
    const extension = /\/3dmanufacturing\/(\w+)/.exec(namespace)?.[1] ?? namespace.slice(0, 100);
    if (!KNOWN_NAMESPACE.test(namespace)) throw new Refusal(importMessages.needsExtension({ file, extension }));
  }
}

/** `totals` runs over all the parts of a package. */
export async function readModelPart(
  source: Source,
  files: Package,
  part: string,
  totals: { vertices: number; triangles: number; entries: number },
): Promise<ModelPart> {
  const { path } = source;
  const model: ModelPart = { metresPerUnit: METRES_IN.mm, objects: new Map(), groups: new Map(), items: [] };
  let object: ModelObject | undefined;
  let group: Group | undefined;
  let layers = 0;
  let painted = false;

  const notNumber = (word = ''): never => {
    throw damagedFile(path, damageMessages.notNumber({ word: word.slice(0, 60) }));
  };
  const real = (text?: string): number => {
    const value = text ? numberOf(text) : NaN;
    return Number.isFinite(value) ? value : notNumber(text);
  };
  const index = (text?: string): number => {
    const value = Number(text);
    return text && (value | 0) === value ? value : notNumber(text);
  };
  const optional = (text: string | undefined, fallback: number): number => (text ? index(text) : fallback);

  function readUse(attributes: XmlAttributes): Use {
    const other = Object.entries(attributes).find(([name]) => name.endsWith(':path'))?.[1];
    const rows = listOf(attributes.transform);
    if (rows.length && (rows.length !== 12 || !rows.every(Number.isFinite))) notNumber(attributes.transform);
    return {
      part: other ? partName(unescaped(other)) : part,
      id: index(attributes.objectid),
      matrix: rows.length
        ? ([0, 3, 6, 9].flatMap((at) => [...rows.slice(at, at + 3), at === 9 ? 1 : 0]) as mat4)
        : undefined,
    };
  }

  function addTriangle({ corners, properties, property }: ModelObject, attributes: XmlAttributes): void {
    checkLimit(path, 'triangles', ++totals.triangles);
    if (attributes.paint_color ?? attributes['slic3rpe:mmu_segmentation']) painted = true;
    if (attributes.p1) {
      while (properties.length < (corners.length / 3) * 4) properties.push(NONE);
      const first = index(attributes.p1);
      properties.push(optional(attributes.pid, property[0]));
      properties.push(first);
      properties.push(optional(attributes.p2, first));
      properties.push(optional(attributes.p3, first));
    }
    corners.push(index(attributes.v1));
    corners.push(index(attributes.v2));
    corners.push(index(attributes.v3));
  }

  function addEntry({ entries, numbers }: Group, name: string, attributes: XmlAttributes): void {
    if (name === 'tex2coord') for (const text of [attributes.u, attributes.v]) numbers.push(real(text));
    else if (name === 'color') numbers.push(rgbaOf(attributes.color));
    else if (name === 'multi') {
      const picks = listOf(attributes.pindices);
      for (let layer = 0; layer < layers; layer++) numbers.push(picks[layer] ?? 0);
      totals.entries += layers;
    } else {
      files.countRecord();
      entries.push(attributes);
    }
    checkLimit(path, 'decodedBytes', ++totals.entries * 16);
  }

  function openOther(name: string, attributes: XmlAttributes): void {
    files.countRecord();
    if (name === 'model') {
      checkExtensions(source, attributes);
      const unit = attributes.unit?.trim().toLowerCase() || 'millimeter';
      if (!UNITS.has(unit)) throw damagedFile(path, threeMfMessages.unknownUnit({ unit: unit.slice(0, 60) }));
      model.metresPerUnit = UNITS.get(unit)!;
    } else if (name === 'object') {
      object = {
        id: index(attributes.id),
        name: unescaped(attributes.name),
        isSupport: attributes.type?.endsWith('support') ?? false,
        positions: new NumberList(Float64Array, 1),
        corners: new NumberList(Int32Array, 1),
        property: [optional(attributes.pid, NONE), optional(attributes.pindex, 0)],
        properties: new NumberList(Int32Array, 1),
        components: [],
      };
      if (Object.keys(attributes).some((key) => key.endsWith(':slicestackid'))) source.warn(threeMfMessages.slices());
      checkLimit(path, 'nodes', model.objects.set(object.id, object).size);
    } else if (GROUPS.test(name)) {
      group = { kind: name, attributes, entries: [], numbers: new NumberList(Float64Array, 1) };
      layers = listOf(attributes.pids).length;
      checkLimit(path, 'nodeDepth', layers);
      checkLimit(path, 'pieces', model.groups.set(index(attributes.id), group).size);
    } else if (name === 'component') checkLimit(path, 'nodes', object?.components.push(readUse(attributes)) ?? 0);
    else if (name === 'item') checkLimit(path, 'nodes', model.items.push(readUse(attributes)));
    else if (SHAPING_EXTENSIONS.test(name)) source.warn(warningMessages.unknownExtension({ extension: name }));
  }

  await files.readXml(part, {
    open(name, attributes) {
      if (object && name === 'vertex') {
        checkLimit(path, 'triangles', ++totals.vertices / MAX_VERTICES_PER_TRIANGLE);
        object.positions.push(real(attributes.x));
        object.positions.push(real(attributes.y));
        object.positions.push(real(attributes.z));
      } else if (object && name === 'triangle') addTriangle(object, attributes);
      else if (group) addEntry(group, name, attributes);
      else openOther(name, attributes);
    },
    close(name) {
      if (name === 'object') object = undefined;
      else if (name === group?.kind) group = undefined;
    },
  });
  if (painted) source.warn(threeMfMessages.painting());
  return model;
}
