// A product as agencies deliver it: several parts and materials, a backdrop, and variants of its own.
import { KHRMaterialsVariants } from '@gltf-transform/extensions';
import { createPrimitive } from '../../src/pipeline/geometry/primitives';
import { sceneOf } from '../../src/pipeline/geometry/surfaces';
import { createDocument } from '../../src/pipeline/io';
import { addTexture, box, modelOf, quarters } from './models';

/** Without its backdrop, it is 0.5 m wide, 0.5 m high and 0.3 m deep, times `scale`. Its two legs share a mesh. */
export async function stool({ scale = 1, cloth = 'Cloth', backdrop = true, variants = true, oakFirst = false } = {}) {
  const document = createDocument();
  const makeOak = () => document.createMaterial('Oak').setMetallicFactor(0).setBaseColorFactor([0.4, 0.2, 0.08, 1]);
  const early = oakFirst && makeOak();
  const fabric = document
    .createMaterial(cloth)
    .setMetallicFactor(0)
    .setBaseColorTexture(await addTexture(document, quarters));
  const oak = early || makeOak();
  const meshOf = (size, material) => document.createMesh().addPrimitive(createPrimitive(document, box(size), material));
  const part = (name, mesh, at) => document.createNode(name).setMesh(mesh).setTranslation(at);

  const seat = meshOf([0.5, 0.2, 0.3], fabric);
  const leg = meshOf([0.1, 0.3, 0.3], oak);
  const legs = document
    .createNode('Legs')
    .addChild(part('Left leg', leg, [-0.2, 0, 0]))
    .addChild(part('Right leg', leg, [0.2, 0, 0]));
  const whole = document
    .createNode('Stool')
    .setScale([scale, scale, scale])
    .addChild(part('Seat', seat, [0, 0.3, 0]))
    .addChild(legs);
  if (backdrop)
    whole.addChild(
      part('Backdrop', meshOf([1, 1, 0.02], document.createMaterial('Paper').setMetallicFactor(0)), [0, 0, -0.5]),
    );
  sceneOf(document).addChild(whole);

  if (variants) {
    const extension = document.createExtension(KHRMaterialsVariants);
    const plum = document.createMaterial('Plum cloth').setMetallicFactor(0).setBaseColorFactor([0.3, 0.02, 0.25, 1]);
    const mappings = extension.createMappingList();
    for (const [name, material] of [
      ['Harlequin', fabric],
      ['Plum', plum],
    ])
      mappings.addMapping(extension.createMapping().setMaterial(material).addVariant(extension.createVariant(name)));
    seat.listPrimitives()[0].setExtension('KHR_materials_variants', mappings);
  }
  return document;
}

/** A box with a glTF variant for each entry, whose value is its colour. The first is also how it looks without any. */
export function inColourways(colours) {
  const { document, primitive } = modelOf();
  const extension = document.createExtension(KHRMaterialsVariants);
  const mappings = extension.createMappingList();
  for (const [at, [name, colour]] of Object.entries(colours).entries()) {
    const material = document
      .createMaterial(name)
      .setMetallicFactor(0)
      .setBaseColorFactor([...colour, 1]);
    if (!at) primitive.setMaterial(material);
    mappings.addMapping(extension.createMapping().setMaterial(material).addVariant(extension.createVariant(name)));
  }
  primitive.setExtension('KHR_materials_variants', mappings);
  return document;
}

export const PAINTS = { red: [1, 0, 0], green: [0, 1, 0], blue: [0, 0, 1], black: [0, 0, 0] };
