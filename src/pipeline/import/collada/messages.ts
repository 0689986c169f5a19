import { defineMessages } from '../../../contracts/define-messages';

export const colladaMessages = defineMessages('collada', {
  notCollada: '{{file}}: it is not a COLLADA model. Export the model again.',
  partMissing: 'A part of "{{part}}" is left out: it refers to {{reference}}, which is not in this file.',
  materialMissing: 'The material "{{material}}" is not in the file, or has no plain shading, so it is grey.',
  animation:
    'Only the movement of whole parts is animated. To keep skins, morphs and other animations, export it as GLB or FBX.',
});
