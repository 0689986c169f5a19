import { defineMessages } from '../../contracts/define-messages';

/** Why an uploaded USDZ is refused. */
export const usdzMessages = defineMessages('usdzUpload', {
  notUsdz: '{{file}}: it is not a USDZ file, or is cut short. Export it again.',
  noLayer: '{{file}}: its first file is not a USD layer, so Quick Look cannot open it. Export it as USDZ.',
  compressed:
    '{{file}}: it is a compressed zip, which Quick Look cannot open. Export it as USDZ, and do not zip it yourself.',
});

/** What AR does not show as the web viewer does. `material` is one of the first two. */
export const lossMessages = defineMessages('arLoss', {
  namedMaterial: '"{{name}}"',
  unnamedMaterial: 'an unnamed material',
  sheen: 'Sheen on {{material}} is approximated by a lighter colour.',
  glass: 'Glass on {{material}} is see-through but does not bend or blur light.',
  iridescence: 'Iridescence on {{material}} is shown as one colour, which does not shift.',
  anisotropy: 'Brushed highlights on {{material}} are round.',
  specular: 'Tinted or reduced reflections on {{material}} are shown as ordinary ones.',
  translucency: 'Light shining through {{material}} is not shown.',
  clearcoat: 'The clear coat on {{material}} is not shown.',
  unlit: '{{material}} is unlit, which Quick Look shows as glowing.',
  unnamedUnlit: 'An unnamed material is unlit, which Quick Look shows as glowing.',
  vertexColours: 'Vertex colours on {{material}} are averaged, to keep its tiled texture sharp.',
  mapRetiled: 'The {{slot}} map of {{material}} takes the tiling of the main texture.',
  mapLeftOut: 'The {{slot}} map of {{material}} is left out, as it needs UVs of its own.',
  oneAnimation: 'Only one of the {{animations}} animations plays.',
  tooManyJoints: 'The model stands still: its skeleton has more than {{limit}} joints.',
  linesAndPoints: 'Lines and points are not shown.',
  morphTargets: 'Morph targets keep their starting shape.',
  meshReduced: 'The mesh is reduced from {{from, number}} to {{to, number}} triangles.',
  texturesReduced: 'Textures are reduced to {{side}} pixels, so that the model loads.',
});
