// One small model for each thing that an AR viewer cannot draw, or that a converter tends to break.
import { EXTMeshGPUInstancing, KHRTextureTransform } from '@gltf-transform/extensions';
import { createAccessor } from '../../src/pipeline/geometry/primitives';
import { sceneOf } from '../../src/pipeline/geometry/surfaces';
import { addTexture, box, modelOf, quarters, sheet, texturedModel } from './models';

const changed = (make, change) => async () => {
  const model = await make();
  await change(model);
  return model.document;
};
const attribute = ({ document, primitive }, semantic, width, valuesOf) => {
  const positions = primitive.getAttribute('POSITION');
  primitive.setAttribute(
    semantic,
    createAccessor(
      document,
      width,
      Float32Array.from(
        Array.from({ length: positions.getCount() }, (_, at) => valuesOf(positions.getElement(at, []))).flat(),
      ),
    ),
  );
};
const transform = (document) => document.createExtension(KHRTextureTransform).createTransform();
const tint = (model) => attribute(model, 'COLOR_0', 3, ([x, y]) => [x > 0 ? 1 : 0.1, 0.3, y > 0 ? 1 : 0.1]);

export const HARD_MODELS = {
  'a mirrored part': changed(texturedModel, ({ node }) => node.setScale([-1, 1, 1])),

  'a turned child of an unevenly scaled parent': changed(texturedModel, ({ document, node }) => {
    sceneOf(document).addChild(
      document
        .createNode()
        .setScale([2, 1, 1])
        .addChild(node.setRotation([0, 0, Math.sin(0.4), Math.cos(0.4)])),
    );
  }),

  'GPU instances': changed(texturedModel, ({ document, node }) => {
    const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
    node.setExtension(
      'EXT_mesh_gpu_instancing',
      batch.setAttribute('TRANSLATION', createAccessor(document, 3, Float32Array.of(0, 0, 0, 0, 1, 0, 2, 0, 0))),
    );
  }),

  'UVs far from the origin': changed(
    () => texturedModel(sheet()),
    (model) => attribute(model, 'TEXCOORD_0', 2, ([x, y]) => [x + 1000, -y - 500]),
  ),

  'a factor times a texture': changed(texturedModel, ({ material }) => material.setBaseColorFactor([0.2, 0.6, 1, 1])),

  'a cut-out': changed(
    () => modelOf(sheet()),
    async ({ document, material }) => {
      material
        .setAlphaMode('MASK')
        .setBaseColorTexture(
          await addTexture(document, (u, v) => [120, 40, 40, Math.hypot(u - 0.5, v - 0.5) < 0.5 ? 255 : 0], 128),
        );
    },
  ),

  'turned tiles': changed(
    () => texturedModel(sheet()),
    ({ document, material }) => {
      material
        .getBaseColorTextureInfo()
        .setExtension(
          'KHR_texture_transform',
          transform(document).setScale([3, 2]).setRotation(0.5).setOffset([0.1, 0.2]),
        );
    },
  ),

  'no normals': changed(texturedModel, ({ primitive }) => primitive.setAttribute('NORMAL', null)),

  'vertex colours': changed(() => modelOf(box()), tint),

  'vertex colours on a texture that faces share': changed(texturedModel, tint),

  'a second UV set': changed(
    () => texturedModel(sheet()),
    async (model) => {
      attribute(model, 'TEXCOORD_1', 2, ([x, y]) => [y, x]);
      model.material
        .setOcclusionTexture(await addTexture(model.document, (u) => Array(3).fill(u * 255)))
        .getOcclusionTextureInfo()
        .setTexCoord(1);
    },
  ),

  'a normal map with a transform of its own': changed(
    () => texturedModel(sheet()),
    async ({ document, material }) => {
      material
        .setMetallicFactor(1)
        .setRoughnessFactor(0.3)
        .setNormalTexture(await addTexture(document, (u, v) => [quarters(u, v)[0] > 100 ? 190 : 66, 128, 238]));
      material
        .getNormalTextureInfo()
        .setExtension('KHR_texture_transform', transform(document).setRotation(Math.PI / 2));
    },
  ),
};

/** Lifts a node by a metre in two seconds. */
export function animate(document, node, name = 'Lift') {
  const input = createAccessor(document, 1, Float32Array.of(0, 2));
  const output = createAccessor(document, 3, Float32Array.of(0, 0, 0, 0, 1, 0));
  const sampler = document.createAnimationSampler().setInput(input).setOutput(output);
  document
    .createAnimation(name)
    .addSampler(sampler)
    .addChannel(document.createAnimationChannel().setSampler(sampler).setTargetNode(node).setTargetPath('translation'));
}

/** A box whose top follows a bone that lifts. */
export const skinnedModel = changed(texturedModel, (model) => {
  const { document, node } = model;
  const base = document.createNode('Base');
  const top = document.createNode('Top');
  sceneOf(document).addChild(base.addChild(top));
  attribute(model, 'WEIGHTS_0', 4, () => [1, 0, 0, 0]);
  attribute(model, 'JOINTS_0', 4, ([, y]) => [y > 0 ? 1 : 0, 0, 0, 0]);
  const joints = model.primitive.getAttribute('JOINTS_0');
  joints.setArray(Uint16Array.from(joints.getArray()));
  node.setSkin(document.createSkin().addJoint(base).addJoint(top));
  animate(document, top);
});
