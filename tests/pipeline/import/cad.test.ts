import { describe, expect, it } from 'vitest';
import { surfacesOf } from '../../../src/pipeline/geometry/surfaces';
import { igesDoors, IgesWriter, stepTable, StepWriter } from '../../support/cad';
import { codesOf, coloursAlong, hexOf, metresOf, partNames, refusalOf } from '../../support/imported';
import { importFiles, rounded, surfaceOf } from '../../support/pipeline';

const readStep = (step, options?) => importFiles({ 'a.stp': step.text }, options);
const readIges = (iges, options?) => importFiles({ 'a.igs': iges.text }, options);

/** A file of one part, whose bodies `add` returns. */
function partWith(add, settings?) {
  const step = new StepWriter(settings);
  step.part('Block', add(step));
  return step;
}

describe('STEP', () => {
  it('keeps an assembly’s names, instances, and the colours of its bodies and faces', async () => {
    const { document, conversion } = await readStep(stepTable());
    expect(conversion).toMatchObject({
      format: 'step',
      metresPerUnit: 0.001,
      unitFrom: 'file',
      up: 'z',
      upFrom: 'guess',
      warnings: [],
    });
    expect(metresOf(document)).toEqual([1, 0.72, 0.6]);
    expect(surfaceOf(document).volume).toBeCloseTo(0.012 + 4 * 0.04 * 0.04 * 0.699, 6);
    expect(partNames(document)).toEqual(['Top', ...Array(8).fill('Leg')]);
    const meshes = document.getRoot().listMeshes();
    expect(meshes.map((mesh) => mesh.listPrimitives().map((each) => hexOf(each.getMaterial())))).toEqual([
      ['ff0000', '808080'],
      ['ffffff', '00ff00'],
      ['0000ff'],
    ]);
    expect(coloursAlong(document, [0.99, 0.004])).toEqual(Array(4).fill('0000ff'));
  });

  it.each([
    [{ unit: 'in' }, {}, [0.0254, 0.0762, 0.0508]],
    [{ unit: 'm' }, {}, [1, 3, 2]],
    [{ unit: 'in' }, { unit: 'cm' }, [0.01, 0.03, 0.02]],
    [{ unit: 'cm', program: 'SolidWorks 2024' }, {}, [0.01, 0.02, 0.03]],
  ])('written with %j and read with %j measures %j', async (settings, options, size) => {
    expect(
      metresOf(
        (
          await readStep(
            partWith((step) => [step.box([1, 2, 3])], settings),
            options,
          )
        ).document,
      ),
    ).toEqual(size);
  });

  it('places a part in inches within an assembly in millimetres, far from the origin', async () => {
    const step = new StepWriter();
    const part = step.part('Bolt', [step.box([1, 1, 1], { at: [4e7, 0, 0] })], [], step.contextOf('in'));
    step.part('Pair', [], [{ part }, { part, at: [100, 0, 0] }]);
    expect(metresOf((await readStep(step)).document)).toEqual([0.1254, 0.0254, 0.0254]);
  });

  it('meshes a ball to within 0.2% of its radius, with no seam in its shading', async () => {
    const [{ indices, attributes }] = surfacesOf((await readStep(partWith((step) => [step.ball(1000)]))).document);
    const vectorAt = (values, vertex) => [...values.subarray(vertex * 3, vertex * 3 + 3)];
    const normals = new Map();
    let nearest = 1;
    for (let at = 0; at < indices.length; at += 3) {
      const corners = [...indices.subarray(at, at + 3)];
      const points = corners.map((vertex) => vectorAt(attributes.POSITION, vertex));
      nearest = Math.min(
        nearest,
        Math.hypot(...[0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis] / 3, 0))),
      );
      corners.forEach((vertex, corner) =>
        normals.getOrInsert(String(rounded(points[corner])), []).push(vectorAt(attributes.NORMAL, vertex)),
      );
    }
    expect(nearest).toBeGreaterThan(0.998);
    const kinks = [...normals.values()].flatMap((all) =>
      all.map((normal) => Math.hypot(...normal.map((value, axis) => value - all[0][axis]))),
    );
    expect(kinks.reduce((most, kink) => Math.max(most, kink))).toBeLessThan(0.005);
  });

  it('keeps transparency, and names in any script', async () => {
    const step = new StepWriter();
    step.part(String.raw`Ada''s \X2\00C7015F6905\X0\; #1`, [
      step.box([50, 50, 50], { colour: [0, 0, 1], transparency: 0.75 }),
    ]);
    const { document } = await readStep(step);
    expect([partNames(document), document.getRoot().listMaterials()[0].getAlpha()]).toEqual([["Ada's Çş椅; #1"], 0.25]);
  });

  it('paints one use of a part by itself', async () => {
    const step = new StepWriter();
    const body = step.box([50, 50, 50], { colour: [1, 0, 0] });
    const part = step.part('Cube', [body]);
    const { links } = step.part('Row', [], [{ part }, { part, at: [100, 0, 0] }]);
    step.add(`CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM('',(${step.style([0, 0, 1])}),${body},$,(${links[1]}))`);
    const { document } = await readStep(step);
    expect([0.01, 0.11].map((x) => coloursAlong(document, [x, 0.02])[0])).toEqual(['ff0000', '0000ff']);
  });

  it.each([
    ['style', (step, body) => step.add(`STYLED_ITEM('',(${step.style([1, 0, 0])}),${body})`)],
    ['layer', (step, body) => step.add(`PRESENTATION_LAYER_ASSIGNMENT('Stock','',(${body}))`)],
  ])('leaves out a body that its %s hides, unless the user wants it', async (_, holder) => {
    const file = partWith((step) => {
      const stock = step.box([900, 900, 900], { name: 'Stock' });
      step.add(`INVISIBILITY((${holder(step, stock)}))`);
      return [step.box([50, 50, 50], { name: 'Knob' }), stock];
    });
    expect(partNames((await readStep(file)).document)).toEqual(['Knob']);
    expect(partNames((await readStep(file, { ignore: ['hidden'] })).document)).toEqual(['Knob', 'Stock']);
  });

  it('places mapped items', async () => {
    const file = partWith((step) => {
      const shape = step.add(`SHAPE_REPRESENTATION('Slat',(${step.box([50, 50, 50])}),${step.context})`);
      const map = step.add(`REPRESENTATION_MAP(${step.axes()},${shape})`);
      return [0, 200].map((x) => step.add(`MAPPED_ITEM('',${map},${step.axes([x, 0, 0])})`));
    });
    const { document } = await readStep(file);
    expect([metresOf(document), partNames(document)]).toEqual([
      [0.25, 0.05, 0.05],
      ['Slat', 'Slat'],
    ]);
  });

  it('reads AP242’s triangles', async () => {
    const file = partWith((step) => {
      const points = step.add(`COORDINATES_LIST('',4,((0.,0.,0.),(200.,0.,0.),(0.,0.,100.),(200.,0.,100.)))`);
      const face = step.add(`COMPLEX_TRIANGULATED_FACE('',${points},4,((0.,-1.,0.)),$,(),((1,2,3,4)),())`);
      return [step.add(`TESSELLATED_SHELL('',(${step.paint(face, [0, 1, 0])}),$)`)];
    });
    const { document, conversion } = await readStep(file);
    expect([rounded([surfaceOf(document).area]), coloursAlong(document, [0.19, 0.09]), conversion.warnings]).toEqual([
      [0.02],
      ['00ff00'],
      [],
    ]);
  });

  it('finds parts in other files, and names one that is missing', async () => {
    const step = new StepWriter();
    const uses = ['leg', 'top'].map((name) => {
      const part = step.part(name);
      step.add(
        `APPLIED_DOCUMENT_REFERENCE(${step.add(`DOCUMENT_FILE('${name}.stp','','',$,'',$)`)},'',(${part.definition}))`,
      );
      return { part };
    });
    step.part('Table', [], uses);
    const leg = partWith((own) => [own.box([1, 1, 10])], { unit: 'in' });
    const { document, conversion } = await importFiles({ 'a.stp': step.text, 'leg.stp': leg.text });
    expect([metresOf(document), conversion.missing]).toEqual([[0.0254, 0.254, 0.0254], ['top.stp']]);
  });

  it('names a part that cannot be meshed', async () => {
    const step = stepTable();
    step.part('Knob', [step.add(`CSG_SOLID('',${step.add(`SPHERE('',5.,${step.point([0, 0, 0])})`)})`)]);
    const { document, conversion } = await readStep(step);
    expect(partNames(document)).toHaveLength(9);
    expect(conversion.warningDetails).toMatchObject([{ code: 'cad.facesMissing', values: { part: 'Knob' } }]);
  });

  it('meshes more coarsely what would be too many triangles', { tags: ['long'] }, async () => {
    const step = new StepWriter();
    const part = step.part('Bead', [step.ball(10)]);
    step.part(
      'Curtain',
      [],
      Array.from({ length: 400 }, (_, at) => ({ part, at: [(at % 20) * 20, 0, Math.floor(at / 20) * 20] })),
    );
    const { document, conversion } = await readStep(step);
    expect([partNames(document).length, codesOf(conversion)]).toEqual([400, ['cad.coarser']]);
  });

  const { text } = stepTable();
  const doubling = new StepWriter();
  Array.from({ length: 40 }).reduce(
    (part) => doubling.part('Pair', [], [{ part }, { part }]),
    doubling.part('Cube', [doubling.box([1, 1, 1])]),
  );

  it.each([
    ['cut short', text.slice(0, text.lastIndexOf('\n#') + 1), /cut short/],
    ['another format', 'solid a\nendsolid a\n', /not a STEP model/],
    ['a lost line', text.replace(/#\d+=PLANE.*\n/, ''), /refers to #\d+, which does not exist/],
    ['a broken line', text.replace(/(=NEXT_ASSEMBLY.*)\);/, '$1;'), /its entry #\d+ is not valid/],
    ['only points', partWith((step) => [step.add(`GEOMETRIC_SET('',(${step.point([1, 2, 3])}))`)]).text, /point cloud/],
    ['a trillion parts', doubling.text, /100,000/],
  ])('refuses a file that is or has %s', async (_, content, cause) => {
    expect(await refusalOf({ 'a.stp': content })).toMatch(cause);
  });
});

describe('IGES', () => {
  it('places and paints each instance of a subfigure, and leaves out a blanked one', async () => {
    const { document, conversion } = await readIges(igesDoors());
    expect(conversion).toMatchObject({ format: 'iges', unitFrom: 'file', up: 'z', upFrom: 'guess' });
    expect([metresOf(document), partNames(document), codesOf(conversion)]).toEqual([
      [0.3, 0.2, 0],
      ['Door', 'Door'],
      ['convention.hidden'],
    ]);
    expect([0.03, 0.15, 0.23].map((x) => coloursAlong(document, [x, 0.1]))).toEqual([['800000'], [], ['0000ff']]);
  });

  it.each([
    [{ unit: '1,4HINCH' }, 7.62],
    [{ unit: '3,2HCM' }, 3],
    [{ scale: 0.1 }, 3],
  ])('written with %j is %d m wide', async (settings, width) => {
    expect(metresOf((await readIges(igesDoors(settings))).document)[0]).toBe(width);
  });

  it('joins loose surfaces into one part, each in its colour, and meshes them finely', async () => {
    const iges = new IgesWriter();
    iges.tube(500, 1000, { colour: 3 });
    iges.panel(100, 200, { colour: 2 });
    iges.line([0, 0, 0], [9000, 0, 0], '00000000');
    const { document, conversion } = await readIges(iges);
    expect([partNames(document), codesOf(conversion)]).toEqual([['Shelf'], ['leftOut.linesAndPoints']]);
    expect(coloursAlong(document, [0.03, 0.1])).toEqual(['00ff00', 'ff0000', '00ff00']);
    expect(surfaceOf(document).area).toBeCloseTo(Math.PI + 0.02, 2);
  });

  it('names a solid that cannot be meshed', async () => {
    const iges = igesDoors();
    iges.add(158, ['5.', '0.', '0.', '0.']);
    expect(codesOf((await readIges(iges)).conversion)).toContain('cad.facesMissing');
  });

  const { text } = igesDoors();
  const points = new IgesWriter();
  points.add(116, ['1.', '2.', '3.']);
  const cycle = new IgesWriter();
  cycle.instance(cycle.subfigure('Box', [3]), [0, 0, 0]);
  cycle.instance(1, [0, 0, 0]);

  it.each(['\r\n', '\r', ''])('takes lines that end in %j', async (end) => {
    expect(metresOf((await importFiles({ 'a.igs': text.replaceAll('\n', end) })).document)).toEqual([0.3, 0.2, 0]);
  });

  it.each([
    ['cut short', text.slice(0, -200), /cut short/],
    ['a lost line', text.replace(/^408.*\n/m, ''), /cut short/],
    ['another format', stepTable().text, /not an IGES model/],
    ['only points', points.text, /point cloud/],
    ['a subfigure inside itself', cycle.text, /contains itself/],
  ])('refuses a file that is or has %s', async (_, content, cause) => {
    expect(await refusalOf({ 'a.igs': content })).toMatch(cause);
  });
});
