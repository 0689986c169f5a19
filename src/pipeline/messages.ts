import { defineMessages } from '../contracts/define-messages';

/** For a file of any format. */
export const refusalMessages = defineMessages('refusal', {
  unsupported: '{{file}}: File is not supported. {{formats, sentence}}',
  noModelInZip: '{{file}}: there is no model in it. {{formats, sentence}}',
  noModelInFolder: '{{folder}}: there is no model in this folder. {{formats, sentence}}',
  notFound: '{{file}}: there is no such file or folder.',
  empty: '{{file}}: the file is empty. Download or export it again.',
  cutShort: '{{file}}: the file is cut short. Download or export it again.',
  bytesMissing:
    '{{file}}: the file is cut short: it has {{bytes, number}} of {{expected, number}} bytes. Download or export it again.',
  damaged: '{{file}}: the file is damaged: {{cause}}. Export it again.',
  tooHeavyToPublish:
    '{{file}}: publishing it would need about {{megabytes, number}} MB of memory, and this server allows {{limit, number}} MB. Export it with fewer separate parts, fewer triangles or smaller textures.',
  gltfVersion: '{{file}}: it is glTF version {{version}}. Export it as glTF 2.0.',
  noGltfDescription: '{{file}}: the file is damaged: it has no glTF description.',
});

/** One for each of `LIMITS`. */
export const limitMessages = defineMessages('limit', {
  triangles:
    '{{file}}: it has {{amount, number}} triangles, and the limit is {{limit, number}}. Export a lighter version.',
  decodedBytes:
    '{{file}}: it has {{amount, number}} bytes of data once unpacked, and the limit is {{limit, number}}. Export a lighter version.',
  arrayBytes:
    '{{file}}: it has {{amount, number}} bytes of data once unpacked, and the limit is {{limit, number}}. Export a lighter version.',
  nodes:
    '{{file}}: it has {{amount, number}} parts and instances, and the limit is {{limit, number}}. Export a lighter version.',
  nodeDepth:
    '{{file}}: it has {{amount, number}} levels of nested parts, and the limit is {{limit, number}}. Export a lighter version.',
  materials:
    '{{file}}: it has {{amount, number}} materials, and the limit is {{limit, number}}. Export a lighter version.',
  libraryMaterials:
    '{{file}}: it has {{amount, number}} materials in its material files, and the limit is {{limit, number}}. Export a lighter version.',
  texturePixels:
    '{{file}}: it has {{amount, number}} pixels in all its textures, and the limit is {{limit, number}}. Export a lighter version.',
  animationKeys:
    '{{file}}: it has {{amount, number}} animation keys, and the limit is {{limit, number}}. Export a lighter version.',
  textures:
    '{{file}}: it has {{amount, number}} textures, and the limit is {{limit, number}}. Export a lighter version.',
  records: '{{file}}: it has {{amount, number}} records, and the limit is {{limit, number}}. Export a lighter version.',
  pieces:
    '{{file}}: it has {{amount, number}} meshes, accessors and other pieces, and the limit is {{limit, number}}. Export a lighter version.',
  references:
    '{{file}}: it has {{amount, number}} references to other files, and the limit is {{limit, number}}. Export a lighter version.',
  referredBytes:
    '{{file}}: it has {{amount, number}} bytes in the files that it refers to, and the limit is {{limit, number}}. Export a lighter version.',
  lineLength:
    '{{file}}: it has {{amount, number}} characters in one line, and the limit is {{limit, number}}. Export a lighter version.',
});

/** For an image that was uploaded by itself. */
export const imageMessages = defineMessages('image', {
  tooLarge:
    '{{file}}: it is {{width, number}} × {{height, number}} pixels ({{pixels, number}} pixels in all), and the limit is {{limit, number}} ({{side, number}} × {{side, number}}). Save a smaller copy.',
  unusable: '{{file}}: {{cause}}. Save it as PNG or JPEG.',
  notPngOrJpeg: '{{file}}: it is not a PNG or JPEG image that can be read.',
  svg: 'SVG is not a texture',
  damaged: 'it is damaged',
  unknownFormat: 'its format is not supported',
});

/** A material's texture slots, as values of other messages. */
export const slotMessages = defineMessages('slot', {
  colour: 'colour',
  opacity: 'opacity',
  emissive: 'emissive',
  normal: 'normal',
  bump: 'bump',
  roughness: 'roughness',
  metalness: 'metalness',
  occlusion: 'occlusion',
});
