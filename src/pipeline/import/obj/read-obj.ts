import type { Material } from '@gltf-transform/core';
import { METRES_IN } from '../../../contracts/conversion';
import { createPrimitive } from '../../geometry/primitives';
import { sceneOf } from '../../geometry/surfaces';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { hasColourMap, Materials, type MaterialSpec } from '../materials';
import { warningMessages } from '../messages';
import { modelText } from '../model-text';
import { meshOfCorners } from '../polygons';
import { Y_UP, type ParsedModel, type Source } from '../source';
import { isLibraryCut } from './ending';
import { readPieces, type Piece } from './geometry';
import { parseObj } from './parse-obj';
import { readMtl } from './read-mtl';

const UNIT_WORDS: Record<string, number> = {
  millimet: METRES_IN.mm,
  centimet: METRES_IN.cm,
  met: 1,
  inch: METRES_IN.in,
  feet: METRES_IN.ft,
};

/** OBJ has no unit, but Maya, SketchUp and others name theirs in a comment at the top. */
function unitInComment(text: string): number | undefined {
  const comment = /^#.*\bunits?\b.*$/im.exec(text.slice(0, 1000))?.[0] ?? '';
  return UNIT_WORDS[/\b(millimet|centimet|met(?=er|re)|inch|feet)/i.exec(comment)?.[1]?.toLowerCase() ?? ''];
}

async function readLibraries(source: Source, libraries: string[], needed: boolean): Promise<MaterialSpec[]> {
  const specs: MaterialSpec[] = [];
  const read = async (reference: string): Promise<boolean> => {
    const file = await source.open(reference);
    if (!file) return false;
    const found = readMtl(file.path, modelText(file.bytes));
    if (!found.length && needed) source.warn(warningMessages.materialFileEmpty({ file: file.path }));
    if (found.length && isLibraryCut(file.path, file.bytes))
      source.warn(warningMessages.materialFileCut({ file: file.path }));
    checkLimit(source.path, 'libraryMaterials', specs.push(...found));
    return true;
  };
  const lost: string[] = [];
  // One line may name several files, or one with spaces in its name.
  for (const name of new Set(libraries.flatMap((line) => line.split(/(?<=\.mtl)\s+/i))))
    if (!(await read(name))) lost.push(name);
  // A model that was renamed with its library still names the old one.
  const renamed = !specs.length && (needed || lost.length > 0) && (await read(source.name.replace(/\.[^.]+$/, '.mtl')));
  if (!renamed) for (const name of lost) source.warnMissing(name, warningMessages.materialFileMissing);
  return specs;
}

export async function readObj(source: Source): Promise<ParsedModel> {
  const obj = parseObj(source);
  const { colours } = obj;
  const { pieces, offset, free } = readPieces(source, obj);
  const names = new Set(pieces.map(({ material }) => material));
  const specs = await readLibraries(source, [...obj.libraries], [...names].some(Boolean));

  const document = createDocument();
  const factory = new Materials(source, document);
  const hasColours = ({ streams }: Piece): boolean =>
    !!colours && (streams.POSITION.picks as Int32Array).some((vertex) => colours[vertex * 4 + 3]);
  const tinted = new Set(pieces.filter(hasColours).map(({ material }) => material));
  for (let alpha = 3; colours && alpha < colours.length; alpha += 4) colours[alpha] = 1;
  const materials = new Map<string, Material>();
  for (const name of names) {
    const spec =
      specs.findLast((each) => each.name === name) ??
      specs.find((each) => each.name.toLowerCase() === name.toLowerCase()) ??
      (!name && specs.length === 1 ? specs[0] : undefined);
    if (!spec && name && specs.length) source.warn(warningMessages.materialMissing({ material: name }));
    materials.set(name, await factory.create({ name: name || 'Material', ...spec, vertexColoured: tinted.has(name) }));
  }

  for (const [name, own] of Map.groupBy(pieces, ({ part }) => part)) {
    const mesh = document.createMesh(name);
    for (const { material: materialName, streams } of own) {
      const material = materials.get(materialName)!;
      // A scan often has a texture and vertex colours that duplicate it.
      const textured = hasColourMap(material);
      if (textured && tinted.has(materialName)) source.warnLeftOut('vertexColours');
      const COLOR_0 =
        colours && tinted.has(materialName) && !textured ? { ...streams.POSITION, values: colours } : undefined;
      mesh.addPrimitive(createPrimitive(document, meshOfCorners({ ...streams, COLOR_0 }), material));
    }
    sceneOf(document).addChild(document.createNode(name).setTranslation(offset).setMesh(mesh));
  }
  free();
  const metresPerUnit = unitInComment(modelText(source.bytes.subarray(0, 2000)));
  // The tools that name their unit all write Y up.
  return { document, metresPerUnit, upright: metresPerUnit ? Y_UP : undefined };
}
