// Small PLY files, made on the spot.
const SIZES = { uchar: ['Uint8', 1], int: ['Int32', 4], float: ['Float32', 4], double: ['Float64', 8] };

/** Each element is its name, its properties as the header has them, and its rows. A list is an array in a row. */
export function plyFile({ comments = [], elements }, encoding = 'ascii') {
  const header = [
    'ply',
    `format ${encoding} 1.0`,
    ...comments.map((comment) => `comment ${comment}`),
    ...elements.flatMap(([name, properties, rows]) => [
      `element ${name} ${rows.length}`,
      ...properties.map((each) => `property ${each}`),
    ]),
    'end_header\n',
  ];
  function bytesOf([type, value]) {
    const view = new DataView(new ArrayBuffer(SIZES[type][1]));
    view[`set${SIZES[type][0]}`](0, value, encoding === 'binary_little_endian');
    return Buffer.from(view.buffer);
  }
  const body = elements.flatMap(([, properties, rows]) =>
    rows.flatMap((row) => {
      const typed = row.flatMap((value, at) => {
        const [type, countType, itemType] = properties[at].split(' ');
        return type === 'list'
          ? [[countType, value.length], ...value.map((item) => [itemType, item])]
          : [[type, value]];
      });
      return encoding === 'ascii' ? Buffer.from(`${typed.map(([, value]) => value).join(' ')}\n`) : typed.map(bytesOf);
    }),
  );
  return Buffer.concat([Buffer.from(header.join('\n')), ...body]);
}

export const XYZ = ['float x', 'float y', 'float z'];
export const RGB = ['uchar red', 'uchar green', 'uchar blue'];
export const INDICES = 'list uchar int vertex_indices';
export const CORNERS = [
  [0, 0, 0],
  [2, 0, 0],
  [2, 1, 0],
  [0, 1, 0],
];

/** Has a little of everything. */
export const RICH_PLY = {
  comments: ['TextureFile a.png'],
  elements: [
    ['vertex', [...XYZ, ...RGB], CORNERS.map((corner, at) => [...corner, at * 80, 0, 255])],
    [
      'face',
      [INDICES, 'list uchar float texcoord'],
      [
        [
          [0, 1, 2, 3],
          [0, 0, 1, 0, 1, 1, 0, 1],
        ],
      ],
    ],
    ['tristrips', ['list int int vertex_indices'], [[[3, 2, 0, -1]]]],
  ],
};
