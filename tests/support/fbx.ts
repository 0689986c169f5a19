// Writes FBX files for tests, in the text and the binary form. A record is [name, values, children].
import { deflateSync } from 'node:zlib';

const isArray = (value) => ArrayBuffer.isView(value) && !Buffer.isBuffer(value);

export function fbxText(records, indent = '') {
  const write = (value) =>
    Buffer.isBuffer(value)
      ? `, "${value.toString('base64')}"`
      : typeof value === 'string'
        ? `"${value}"`
        : String(value);
  const lines = records.map(([name, values = [], children]) => {
    if (isArray(values[0]))
      return `${indent}${name}: *${values[0].length} {\n${indent}\ta: ${values[0].join()}\n${indent}}\n`;
    return `${indent}${name}: ${values.map(write).join(', ')}${children ? ` {\n${fbxText(children, `${indent}\t`)}${indent}}` : ''}\n`;
  });
  return lines.join('');
}

const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const words = (...values) => bytesOf(Uint32Array.from(values));

function binaryValue(value) {
  if (Buffer.isBuffer(value)) return [Buffer.from('R'), words(value.length), value];
  if (isArray(value)) {
    const packed = deflateSync(value);
    return [
      Buffer.from(
        { Float64Array: 'd', Float32Array: 'f', Int32Array: 'i', BigInt64Array: 'l' }[value.constructor.name],
      ),
      words(value.length, 1, packed.length),
      packed,
    ];
  }
  if (typeof value === 'bigint') return [Buffer.from('L'), bytesOf(BigInt64Array.of(value))];
  if (typeof value === 'number') return [Buffer.from('D'), bytesOf(Float64Array.of(value))];
  const text = Buffer.from(value.split('::').toReversed().join('\0\u0001'));
  return [Buffer.from('S'), words(text.length), text];
}

export function fbxBinary(records, version = 7400) {
  const sizes = (...values) => (version >= 7500 ? bytesOf(BigUint64Array.from(values, BigInt)) : words(...values));
  const end = Buffer.alloc(sizes(0, 0, 0).length + 1);
  function list(items, start) {
    let bytes = Buffer.alloc(0);
    for (const [name, values = [], children] of items) {
      const own = Buffer.concat(values.flatMap(binaryValue));
      const childrenStart = start + bytes.length + end.length + name.length + own.length;
      const nested = children ? list(children, childrenStart) : Buffer.alloc(0);
      bytes = Buffer.concat([
        bytes,
        sizes(childrenStart + nested.length, values.length, own.length),
        Buffer.of(name.length),
        Buffer.from(name),
        own,
        nested,
      ]);
    }
    return Buffer.concat([bytes, end]);
  }
  return Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\u001a\0', 'latin1'), words(version), list(records, 27)]);
}

export const properties = (values, version = 7400) =>
  version < 7000
    ? [
        'Properties60',
        [],
        Object.entries(values).map(([name, value]) => ['Property', [name, '', '', ...[value].flat()]]),
      ]
    : ['Properties70', [], Object.entries(values).map(([name, value]) => ['P', [name, '', '', '', ...[value].flat()]])];

/** The records of a mesh. Version 6 has no arrays. */
export function meshRecords({ indices, attributes }, version = 7400) {
  const array = (Type, values) => (version < 7000 ? [...values] : [Type.from(values)]);
  const uvs = attributes.TEXCOORD_0.map((value, at) => (at % 2 ? 1 - value : value));
  return [
    ['Vertices', array(Float64Array, attributes.POSITION)],
    [
      'PolygonVertexIndex',
      array(
        Int32Array,
        [...indices].map((vertex, at) => (at % 3 === 2 ? ~vertex : vertex)),
      ),
    ],
    [
      'LayerElementUV',
      [0],
      [
        ['MappingInformationType', ['ByPolygonVertex']],
        ['ReferenceInformationType', ['IndexToDirect']],
        ['UV', array(Float64Array, uvs)],
        ['UVIndex', array(Int32Array, indices)],
      ],
    ],
  ];
}

/** Connections are [from, to] or [from, to, property]. */
export function fbxFile({ objects, connections, settings = { UnitScaleFactor: 100 }, version = 7400, more = [] }) {
  return [
    ['FBXHeaderExtension', [], [['FBXVersion', [version]]]],
    ['GlobalSettings', [], [properties(settings, version)]],
    ['Objects', [], objects],
    [
      'Connections',
      [],
      connections.map((connection) => [
        version < 7000 ? 'Connect' : 'C',
        [connection.length > 2 ? 'OP' : 'OO', ...connection],
      ]),
    ],
    ...more,
  ];
}

export const FBX_FORMS = [
  ['binary', (records) => fbxBinary(records)],
  ['text', (records) => fbxText(records)],
];

/** An object's record. `values` are its properties. */
export const fbxObject = (type, id, name, kind, values = {}, records = []) => [
  type,
  [BigInt(id), `${type}::${name}`, kind],
  [properties(values), ...records],
];

export const polygonRecords = (vertices, polygons) => [
  ['Vertices', [Float64Array.from(vertices.flat())]],
  ['PolygonVertexIndex', [Int32Array.from(polygons.flatMap((corners) => corners.with(-1, ~corners.at(-1))))]],
];

export const layerRecord = (name, mapping, values, key = name) => [
  `LayerElement${name}`,
  [0],
  [
    ['MappingInformationType', [mapping]],
    ['ReferenceInformationType', ['Direct']],
    [key, [Int32Array.from(values)]],
  ],
];
