import type { Material } from '@gltf-transform/core';
import { METRES_IN } from '../../../contracts/conversion';
import { createPrimitive } from '../../geometry/primitives';
import { sceneOf } from '../../geometry/surfaces';
import { clamp, toLinear } from '../../images/colour';
import { createDocument } from '../../io';
import { checkLimit } from '../../limits';
import { Refusal } from '../../refusal';
import { takeOffset } from '../far-origin';
import { Materials, type MaterialSpec } from '../materials';
import { importMessages, warningMessages } from '../messages';
import { modelText } from '../model-text';
import { meshOfCorners, type Stream } from '../polygons';
import { Y_UP, type ParsedModel, type Source } from '../source';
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

function linearColours(colours: number[]): number[] {
  const full = colours.some((value) => value > 2) ? 255 : 1;
  return colours.map((value, at) => (at % 4 === 3 || !colours[at | 3] ? 1 : toLinear(clamp(value / full))));
}

export async function readObj(source: Source): Promise<ParsedModel> {
  const text = modelText(source.bytes);
  const obj = parseObj(source, text);
  if (!obj.positions.length) throw new Refusal(importMessages.notObj({ file: source.name }));
  const names = new Set([...obj.parts.values()].flatMap((byMaterial) => [...byMaterial.keys()]));
  const specs = await readLibraries(source, [...obj.libraries], [...names].some(Boolean));

  const offset = takeOffset(obj.positions);
  const document = createDocument();
  const factory = new Materials(source, document);
  const colours = obj.colours && linearColours(obj.colours);
  const faces = [...obj.parts.values()].flatMap((byMaterial) => [...byMaterial]);
  const tinted = new Set(
    faces.filter(([, { corners }]) => corners[0].some((vertex) => obj.colours?.[vertex * 4 + 3])).map(([name]) => name),
  );
  const materials = new Map<string, Material>();
  for (const name of names) {
    const spec =
      specs.findLast((each) => each.name === name) ??
      specs.find((each) => each.name.toLowerCase() === name.toLowerCase()) ??
      (!name && specs.length === 1 ? specs[0] : undefined);
    if (!spec && name && specs.length) source.warn(warningMessages.materialMissing({ material: name }));
    materials.set(name, await factory.create({ name: name || 'Material', ...spec, vertexColoured: tinted.has(name) }));
  }

  for (const [name, byMaterial] of obj.parts) {
    const mesh = document.createMesh(name);
    for (const [
      materialName,
      {
        corners: [positions, uvs, normals],
        creaseDegrees,
      },
    ] of byMaterial) {
      const stream = (values: number[], picks: number[]): Stream | undefined =>
        picks.some((pick) => pick >= 0) ? { values, picks } : undefined;
      const material = materials.get(materialName)!;
      // A scan often has a texture and vertex colours that duplicate it.
      const textured = material.getBaseColorTexture() !== null;
      if (textured && tinted.has(materialName)) source.warnLeftOut('vertexColours');
      const COLOR_0 =
        colours && tinted.has(materialName) && !textured ? { values: colours, picks: positions } : undefined;
      const streams = {
        POSITION: { values: obj.positions, picks: positions },
        TEXCOORD_0: stream(obj.uvs, uvs),
        NORMAL: stream(obj.normals, normals),
        COLOR_0,
      };
      if (positions.length)
        mesh.addPrimitive(createPrimitive(document, meshOfCorners(streams, creaseDegrees), material));
    }
    sceneOf(document).addChild(document.createNode(name).setTranslation(offset).setMesh(mesh));
  }
  const metresPerUnit = unitInComment(text);
  // The tools that name their unit all write Y up.
  return { document, metresPerUnit, upright: metresPerUnit ? Y_UP : undefined };
}
