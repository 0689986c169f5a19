import { defineMessages } from '../../../contracts/define-messages';

export const usdMessages = defineMessages('usd', {
  notUsd: '{{file}}: it is not a USD model. Export the model again.',
  version:
    '{{file}}: it is binary USD of version {{version}}, which Plinth cannot read. Export it again as USDZ or USDA.',
  syntax: 'line {{line}} is not valid USD',
  faceCounts: 'the faces of "{{part}}" do not match its list of vertices',
  instances: 'the copies in "{{part}}" do not match its lists of shapes and positions',
  layerMissing: 'The file {{file}}, which holds a part of the model, is missing.',
  layerUnsupported: 'The file {{file}} is not USD, so what it adds to the model is left out.',
  primMissing: 'The model refers to {{prim}} in {{file}}, which does not hold it.',
  otherVariants: 'Only the chosen variant of "{{set}}" is used: {{chosen}}.',
  noVariant: 'The file chooses no variant of "{{set}}", so none is used.',
  otherType: 'Objects of the type {{type}} are left out. Turn them into meshes before you export.',
  otherAnimation: 'Only movement is animated. Changes of shape, visibility and material are left out.',
  blendShapes: 'Blend shapes in the file are left out.',
  clips: 'Animation that is kept in other files (value clips) is left out.',
  splines: 'Values that follow animation curves (splines) are left out. Bake the animation before you export.',
  copyColours: 'The colours of the single copies in "{{part}}" are left out.',
  controlMesh:
    'Some surfaces are shown as the file has them, without subdivision. If they look angular, apply it before you export.',
  unfitValues: 'The values of {{name}} do not fit the faces of "{{part}}", and are left out.',
  materialMissing: 'The material "{{material}}" is not in the file, so its parts are plain.',
  approximateMaterial:
    '"{{material}}" is made for another renderer (MaterialX or MDL), so its look is approximate. Export it with USD Preview Surface.',
});
