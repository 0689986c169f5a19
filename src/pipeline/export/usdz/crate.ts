// Writes a layer in OpenUSD's binary format. Version 0.8.0 dates from early 2019, so iOS 13 reads it.
import { compressBytes, compressIntegers } from './compression';
import { END_OF_FIELD_SET, HEADER_BYTES, MAGIC, SPEC, TYPE, type ValueRef } from './crate-format';
import { CrateValues, indexList, inlined, Numbering, sized, wordList, words } from './crate-values';
import type { Attribute, Layer, Prim } from './layer';

const UNIFORM = inlined(TYPE.variability, 1);

type Fields = Record<string, ValueRef | false | undefined>;

/** One path of the layer. Its fields are made late, because they may point at paths that come after it. */
interface Spec {
  path: string;
  name: string;
  type: number;
  fields(): Fields;
  children: Spec[];
}

const defined = <T>(record: Record<string, T | undefined> = {}): [string, T][] =>
  Object.entries(record).filter((entry): entry is [string, T] => entry[1] !== undefined);

function specsOf(layer: Layer, values: CrateValues, pathIndex: (path: string) => number): Spec {
  const token = (text: string | undefined): ValueRef | undefined => (text ? values.token(text) : undefined);
  const names = (specs: Spec[]): ValueRef | false =>
    specs.length > 0 && values.tokenVector(specs.map(({ name }) => name));
  const target = (path: string): ValueRef => values.listOp(TYPE.pathListOp, 'explicit', [pathIndex(path)]);

  const attributeFields = (attribute: Attribute): Fields => ({
    typeName: token(attribute.type),
    custom: values.value('bool', false),
    variability: attribute.uniform ? UNIFORM : inlined(TYPE.variability, 0),
    default: attribute.value !== undefined && values.value(attribute.type, attribute.value),
    timeSamples: attribute.samples && values.timeSamples(attribute.type, attribute.samples),
    connectionPaths: attribute.connect !== undefined && target(attribute.connect),
    interpolation: token(attribute.interpolation),
    elementSize: attribute.elementSize !== undefined && values.value('int', attribute.elementSize),
  });

  const primSpec = (prim: Prim, parent: string): Spec => {
    const path = `${parent}/${prim.name}`;
    const property = (name: string, type: number, fields: () => Fields): Spec => ({
      path: `${path}.${name}`,
      name,
      type,
      fields,
      children: [],
    });
    const properties = [
      ...defined(prim.attributes).map(([name, attribute]) =>
        property(name, SPEC.attribute, () => attributeFields(attribute)),
      ),
      ...defined(prim.relationships).map(([name, to]) =>
        property(name, SPEC.relationship, () => ({ variability: UNIFORM, targetPaths: target(to) })),
      ),
    ];
    const prims = (prim.children ?? []).map((child) => primSpec(child, path));
    const fields = (): Fields => ({
      specifier: inlined(TYPE.specifier, 0),
      typeName: token(prim.type),
      kind: token(prim.kind),
      apiSchemas:
        prim.apiSchemas &&
        values.listOp(
          TYPE.tokenListOp,
          'prepend',
          prim.apiSchemas.map((name) => values.tokens.of(name)),
        ),
      primChildren: names(prims),
      properties: names(properties),
    });
    return { path, name: prim.name, type: SPEC.prim, fields, children: [...prims, ...properties] };
  };

  const { root, animation } = layer;
  const children = [primSpec(root, '')];
  const fields = (): Fields => ({
    defaultPrim: token(root.name),
    upAxis: token('Y'),
    metersPerUnit: values.value('double', 1),
    startTimeCode: animation && values.value('double', 0),
    endTimeCode: animation && values.value('double', animation.lastFrame),
    timeCodesPerSecond: animation && values.value('double', animation.framesPerSecond),
    primChildren: names(children),
  });
  return { path: '/', name: '', type: SPEC.pseudoRoot, fields, children };
}

/** The tree depth first. A jump says what follows: -2 nothing, -1 a child, 0 a sibling, or how far the sibling is. */
function flatten(siblings: Spec[], rows: { spec: Spec; jump: number }[] = []): { spec: Spec; jump: number }[] {
  for (const spec of siblings) {
    const row = { spec, jump: 0 };
    const place = rows.push(row) - 1;
    flatten(spec.children, rows);
    if (spec === siblings.at(-1)) row.jump = spec.children.length ? -1 : -2;
    else if (spec.children.length) row.jump = rows.length - place;
  }
  return rows;
}

export function writeCrate(layer: Layer): Uint8Array {
  const values = new CrateValues(HEADER_BYTES);
  const paths = new Numbering<string>();
  const rows = flatten([
    specsOf(layer, values, (path) => {
      if (!paths.has(path)) throw new Error(`The USD layer refers to ${path}, which it does not hold`);
      return paths.of(path);
    }),
  ]);
  for (const { spec } of rows) paths.of(spec.path);

  const fields = new Numbering<string>();
  const fieldSets: number[] = [];
  const setPlaces = new Map<string, number>();
  const setOfRow = rows.map(({ spec }) => {
    const set = Object.entries(spec.fields()).flatMap(([name, value]) =>
      value ? [fields.of(`${values.tokens.of(name)} ${value}`)] : [],
    );
    if (!setPlaces.has(set.join()))
      setPlaces.set(set.join(), fieldSets.push(...set, END_OF_FIELD_SET) - set.length - 1);
    return setPlaces.get(set.join())!;
  });
  const elements = rows.map(
    ({ spec }) =>
      values.tokens.of(spec.name) * (spec.type === SPEC.attribute || spec.type === SPEC.relationship ? -1 : 1),
  );

  const integers = (list: number[]): Uint8Array => sized(compressIntegers(list));
  const fieldParts = [...fields.keys()].map((field) => field.split(' ') as [string, string]);
  const tokenText = Buffer.from([...values.tokens.keys()].map((text) => `${text}\0`).join(''));
  const pathIndices = rows.map((_, at) => at);
  const sections = {
    TOKENS: [words(values.tokens.size, tokenText.length), sized(compressBytes(tokenText))],
    STRINGS: [words(values.strings.size), indexList([...values.strings.keys()])],
    FIELDS: [
      words(fields.size),
      integers(fieldParts.map(([name]) => Number(name))),
      sized(compressBytes(wordList(fieldParts.map(([, value]) => BigInt(value))))),
    ],
    FIELDSETS: [words(fieldSets.length), integers(fieldSets)],
    PATHS: [
      words(rows.length, rows.length),
      integers(pathIndices),
      integers(elements),
      integers(rows.map(({ jump }) => jump)),
    ],
    SPECS: [words(rows.length), integers(pathIndices), integers(setOfRow), integers(rows.map(({ spec }) => spec.type))],
  };

  const contents = Object.entries(sections).flatMap(([name, pieces]) => {
    const bytes = Buffer.concat(pieces);
    return [Buffer.from(name.padEnd(16, '\0')), words(values.append(bytes), bytes.length)];
  });
  const contentsPlace = values.append(Buffer.concat([words(Object.keys(sections).length), ...contents]));
  const header = Buffer.concat(
    [Buffer.from(MAGIC), Uint8Array.of(0, 8, 0, 0, 0, 0, 0, 0), words(contentsPlace)],
    HEADER_BYTES,
  );
  return Buffer.concat([header, ...values.chunks]);
}
