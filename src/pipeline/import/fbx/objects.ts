// The objects of an FBX file and how they are connected, with the differences between versions 6 and 7 smoothed over.
import { child, childrenNamed, textOf, type FbxRecord, type FbxValue } from './tree';

export class Properties extends Map<string, FbxValue[]> {
  /** Falls back to the template without copying it, since many objects may share a large one. */
  constructor(
    record: FbxRecord | undefined,
    readonly template?: Properties,
  ) {
    super();
    // Version 7 has one more field before the value.
    for (const { values } of child(record, 'Properties70')?.children ?? [])
      this.set(String(values[0]), values.slice(4));
    for (const { values } of child(record, 'Properties60')?.children ?? [])
      this.set(String(values[0]), values.slice(3));
  }

  override get(name: string): FbxValue[] | undefined {
    return super.get(name) ?? this.template?.get(name);
  }

  override has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  number(name: string): number | undefined {
    const value = Number(this.get(name)?.[0]);
    return Number.isFinite(value) ? value : undefined;
  }

  vector(name: string): [number, number, number] | undefined {
    const [x, y = x, z = x] = (this.get(name) ?? []).map(Number);
    return [x, y, z].every(Number.isFinite) ? [x!, y!, z!] : undefined;
  }
}

export interface FbxObject {
  /** Such as Model, Geometry or Material. */
  type: string;
  /** Such as Mesh or LimbNode. */
  kind: string;
  name: string;
  record: FbxRecord;
  properties: Properties;
  /** What is connected to this object, in the file's order, and to which of its properties. */
  inputs: { object: FbxObject; property: string }[];
  outputs: { object: FbxObject; property: string }[];
}

export interface FbxScene {
  root: FbxRecord;
  /** By id or, in version 6, by "Type::name". */
  objects: Map<string, FbxObject>;
  settings: Properties;
  fromBlender: boolean;
}

export const inputsOf = (object: FbxObject, type: string): FbxObject[] =>
  object.inputs.filter((input) => input.object.type === type).map((input) => input.object);
export const allOf = ({ objects }: FbxScene, type: string): FbxObject[] =>
  [...objects.values()].filter((object) => object.type === type);

export function readObjects(root: FbxRecord): FbxScene {
  const templates = new Map(
    childrenNamed(child(root, 'Definitions'), 'ObjectType').map((type) => [
      String(type.values[0]),
      new Properties(child(type, 'PropertyTemplate')),
    ]),
  );
  const objects = new Map<string, FbxObject>();
  for (const record of child(root, 'Objects')?.children ?? []) {
    const [name = '', kind = ''] = record.values.slice(record.values.length > 2 ? 1 : 0).map(String);
    const properties = new Properties(record, templates.get(record.name));
    const id = String(record.values[0]);
    // Version 6 knows objects by their names. A model that shares its name cannot be connected, but is still drawn.
    if (record.name === 'Model' && objects.has(id)) objects.set(`${id}\0${objects.size}`, objects.get(id)!);
    objects.set(id, {
      type: record.name,
      kind,
      name: name.replace(/^\w*::/, ''),
      record,
      properties,
      inputs: [],
      outputs: [],
    });
  }
  for (const {
    values: [how, from, to, property = ''],
  } of child(root, 'Connections')?.children ?? []) {
    const source = objects.get(String(from));
    const target = objects.get(String(to));
    if (!source || !target || (how !== 'OO' && how !== 'OP')) continue;
    target.inputs.push({ object: source, property: String(property) });
    source.outputs.push({ object: target, property: String(property) });
  }
  const creator = textOf(child(root, 'FBXHeaderExtension'), 'Creator') + textOf(root, 'Creator');
  const settings = new Properties(child(root, 'GlobalSettings') ?? child(child(root, 'Objects'), 'GlobalSettings'));
  return { root, objects, settings, fromBlender: creator.includes('Blender') };
}
