// Small STEP and IGES files, made on the spot.
const real = (value) =>
  value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.e')
    .toUpperCase();
const list = (items) => `(${items.join(',')})`;

const FACES = [
  [
    [0, 0, -1],
    [0, 2, 3, 1],
  ],
  [
    [0, 0, 1],
    [4, 5, 7, 6],
  ],
  [
    [0, -1, 0],
    [0, 1, 5, 4],
  ],
  [
    [0, 1, 0],
    [2, 6, 7, 3],
  ],
  [
    [-1, 0, 0],
    [0, 4, 6, 2],
  ],
  [
    [1, 0, 0],
    [1, 3, 7, 5],
  ],
];

/** Each method adds entities and returns the name of the last, such as `#12`. */
export class StepWriter {
  lines = [];

  constructor({ unit = 'mm', program = 'Plinth tests' } = {}) {
    this.program = program;
    this.application = this.add(`APPLICATION_CONTEXT('automotive design')`);
    this.context = this.contextOf(unit);
  }

  add(entity) {
    return `#${this.lines.push(`#${this.lines.length + 1}=${entity};`)}`;
  }

  contextOf(unit) {
    const metric = (prefix) => this.add(`(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(${prefix},.METRE.))`);
    const inch = () => {
      const measure = this.add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),${metric('.MILLI.')})`);
      const exponents = this.add('DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)');
      return this.add(`(CONVERSION_BASED_UNIT('INCH',${measure})LENGTH_UNIT()NAMED_UNIT(${exponents}))`);
    };
    const length = unit === 'in' ? inch() : metric({ mm: '.MILLI.', cm: '.CENTI.', m: '$' }[unit]);
    const angle = this.add('(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))');
    return this.add(
      `(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((${length},${angle}))REPRESENTATION_CONTEXT('',''))`,
    );
  }

  point(at) {
    return this.add(`CARTESIAN_POINT('',${list(at.map(real))})`);
  }

  axes(at = [0, 0, 0], z = [0, 0, 1], x = z[0] ? [0, 1, 0] : [1, 0, 0]) {
    const directions = [z, x].map((direction) => this.add(`DIRECTION('',${list(direction.map(real))})`));
    return this.add(`AXIS2_PLACEMENT_3D('',${this.point(at)},${directions})`);
  }

  style(colour, transparency = 0) {
    const rgb = this.add(`COLOUR_RGB('',${colour.map(real)})`);
    const fill = this.add(`FILL_AREA_STYLE('',(${this.add(`FILL_AREA_STYLE_COLOUR('',${rgb})`)}))`);
    const styles = [this.add(`SURFACE_STYLE_FILL_AREA(${fill})`)];
    if (transparency) {
      const clear = this.add(`SURFACE_STYLE_TRANSPARENT(${real(transparency)})`);
      styles.push(this.add(`SURFACE_STYLE_RENDERING_WITH_PROPERTIES(.NORMAL_SHADING.,${rgb},(${clear}))`));
    }
    const usage = this.add(`SURFACE_STYLE_USAGE(.BOTH.,${this.add(`SURFACE_SIDE_STYLE('',${list(styles)})`)})`);
    return this.add(`PRESENTATION_STYLE_ASSIGNMENT((${usage}))`);
  }

  paint(item, colour, transparency = 0) {
    if (colour) this.add(`STYLED_ITEM('',(${this.style(colour, transparency)}),${item})`);
    return item;
  }

  box(size, { at = [0, 0, 0], colour = undefined, top = undefined, transparency = 0, name = '' } = {}) {
    const corners = Array.from({ length: 8 }, (_, corner) =>
      at.map((low, axis) => low + ((corner >> axis) & 1) * size[axis]),
    );
    const points = corners.map((corner) => this.point(corner));
    const faces = FACES.map(([normal, loop]) => {
      const bound = this.add(
        `FACE_OUTER_BOUND('',${this.add(`POLY_LOOP('',${list(loop.map((corner) => points[corner]))})`)},.T.)`,
      );
      return this.add(
        `FACE_SURFACE('',(${bound}),${this.add(`PLANE('',${this.axes(corners[loop[0]], normal)})`)},.T.)`,
      );
    });
    this.paint(faces[1], top);
    return this.paint(
      this.add(`FACETED_BREP('${name}',${this.add(`CLOSED_SHELL('',${list(faces)})`)})`),
      colour,
      transparency,
    );
  }

  ball(radius) {
    const pole = this.add(`VERTEX_LOOP('',${this.add(`VERTEX_POINT('',${this.point([0, 0, -radius])})`)})`);
    const surface = this.add(`SPHERICAL_SURFACE('',${this.axes()},${real(radius)})`);
    const face = this.add(`ADVANCED_FACE('',(${this.add(`FACE_BOUND('',${pole},.T.)`)}),${surface},.T.)`);
    return this.add(`MANIFOLD_SOLID_BREP('',${this.add(`CLOSED_SHELL('',(${face}))`)})`);
  }

  /** `uses` are `{ part, at, z, x }`. */
  part(name, bodies = [], uses = [], context = this.context) {
    const product = this.add(
      `PRODUCT('${name}','${name}','',(${this.add(`PRODUCT_CONTEXT('',${this.application},'mechanical')`)}))`,
    );
    const stage = this.add(`PRODUCT_DEFINITION_CONTEXT('part definition',${this.application},'design')`);
    const definition = this.add(
      `PRODUCT_DEFINITION('','',${this.add(`PRODUCT_DEFINITION_FORMATION('','',${product})`)},${stage})`,
    );
    const origin = this.axes();
    const places = uses.map(({ at, z, x }) => this.axes(at, z, x));
    const kind = bodies.length ? 'ADVANCED_BREP_SHAPE_REPRESENTATION' : 'SHAPE_REPRESENTATION';
    const shape = this.add(`${kind}('',${list([origin, ...bodies, ...places])},${context})`);
    this.add(`SHAPE_DEFINITION_REPRESENTATION(${this.add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    const links = uses.map(({ part }, at) => {
      const use = this.add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('${at}','','',${definition},${part.definition},$)`);
      const move = this.add(`ITEM_DEFINED_TRANSFORMATION('','',${part.origin},${places[at]})`);
      const link = this.add(
        `(REPRESENTATION_RELATIONSHIP('','',${part.shape},${shape})REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move})SHAPE_REPRESENTATION_RELATIONSHIP())`,
      );
      this.add(`CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${link},${this.add(`PRODUCT_DEFINITION_SHAPE('','',${use})`)})`);
      return link;
    });
    return { definition, shape, origin, links };
  }

  get text() {
    return [
      'ISO-10303-21;',
      'HEADER;',
      `FILE_DESCRIPTION((''),'2;1');`,
      `FILE_NAME('','',(''),(''),'','${this.program}','');`,
      `FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));`,
      'ENDSEC;',
      'DATA;',
      ...this.lines,
      'ENDSEC;',
      'END-ISO-10303-21;\n',
    ].join('\n');
  }
}

/** A table of 1000 × 600 × 720 mm, Z up: a red top with a grey upper face, and four legs, each with a blue foot and a green end. */
export function stepTable(options = {}) {
  const step = new StepWriter(options);
  const top = step.part('Top', [step.box([1000, 600, 20], { colour: [1, 0, 0], top: [0.5, 0.5, 0.5] })]);
  const leg = step.part('Leg', [
    step.box([40, 40, 690], { at: [0, 0, 10], colour: [1, 1, 1], top: [0, 1, 0] }),
    step.box([40, 40, 9], { colour: [0, 0, 1] }),
  ]);
  const pair = step.part('Pair', [], [{ part: leg }, { part: leg, at: [0, 560, 0] }]);
  step.part(
    'Table',
    [],
    [{ part: top, at: [0, 0, 700] }, { part: pair }, { part: pair, at: [1000, 600, 0], x: [-1, 0, 0] }],
  );
  return step;
}

/** Each method adds entries and returns the number of the last. */
export class IgesWriter {
  entries = [];

  /** `unit` is the flag and the name. */
  constructor({ unit = '2,2HMM', scale = 1 } = {}) {
    this.globals = `1H,,1H;,5HShelf,5Ha.igs,5HTests,1H1,32,38,6,308,15,5HShelf,${real(scale)},`;
    this.unit = unit;
  }

  add(type, values, { status = '00000000', colour = 0, matrix = 0, form = 0 } = {}) {
    return this.entries.push({ type, values, status, colour, matrix, form }) * 2 - 1;
  }

  line(from, to, status = '00010000') {
    return this.add(110, [...from, ...to].map(real), { status });
  }

  /** In percent. The result is the value of an entry's `colour`. */
  colour(rgb) {
    return -this.add(314, rgb.map(real), { status: '00000200' });
  }

  matrix(rows) {
    return this.add(124, rows.map(real));
  }

  /** An open tube about Z. */
  tube(radius, height, options?) {
    const axis = this.line([0, 0, 0], [0, 0, 1]);
    return this.add(120, [axis, this.line([radius, 0, 0], [radius, 0, height]), '0.', '6.283185307179586'], options);
  }

  /** A rectangle in X and Z. */
  panel(width, height, options?) {
    return this.add(122, [this.line([0, 0, 0], [width, 0, 0]), ...[0, 0, height].map(real)], options);
  }

  subfigure(name, members) {
    return this.add(308, [0, `${name.length}H${name}`, members.length, ...members], { status: '00000200' });
  }

  instance(subfigure, at, options?) {
    return this.add(408, [subfigure, ...at.map(real), '1.'], options);
  }

  get text() {
    const fields = (...values) => values.map((value) => String(value).padStart(8)).join('');
    const sections = {
      S: [''],
      G: [this.globals, `${this.unit},1,0.1,15H20260101.000000,0.001,1000.,,,11,0;`],
      D: [],
      P: [],
    };
    this.entries.forEach(({ type, values, status, colour, matrix, form }, at) => {
      const lines = `${type},${values};`.match(/.{1,63}[,;]/g);
      sections.D.push(
        fields(type, sections.P.length + 1, 0, 0, 0, 0, matrix, 0, status),
        fields(type, 0, colour, lines.length, form),
      );
      sections.P.push(...lines.map((line) => line.padEnd(64) + fields(at * 2 + 1)));
    });
    const totals = Object.entries(sections).map(([letter, lines]) => letter + String(lines.length).padStart(7));
    return Object.entries({ ...sections, T: [totals.join('')] })
      .flatMap(([letter, lines]) =>
        lines.map((line, at) => `${line.padEnd(72)}${letter}${String(at + 1).padStart(7)}\n`),
      )
      .join('');
  }
}

/** Three doors of 100 × 200 mm, 200 mm apart: a red one, a blue one that is turned back to front, and a blanked one. */
export function igesDoors(options?) {
  const iges = new IgesWriter(options);
  const door = iges.subfigure('Door', [iges.panel(100, 200, { status: '00010000' })]);
  const turn = iges.matrix([-1, 0, 0, 300, 0, -1, 0, 0, 0, 0, 1, 0]);
  iges.instance(door, [0, 0, 0], { colour: iges.colour([50, 0, 0]) });
  iges.instance(door, [0, 0, 0], { colour: 4, matrix: turn });
  iges.instance(door, [400, 0, 0], { status: '01000000' });
  return iges;
}
