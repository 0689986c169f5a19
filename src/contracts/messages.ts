import { defineMessages } from './define-messages';

/** Ways to put messages together. */
export const joined = defineMessages('joined', {
  about: '{{subject}}: {{cause}}',
  sentences: '{{messages, sentences}}',
});

export const validationMessages = defineMessages('validation', {
  fields: '{{faults, clauses}}',
  input: '{{subject}}: {{cause}}',
  required: 'Required',
  invalid: 'Invalid input',
  type: 'Must be of the type {{expected}}',
  format: 'Must be in the format {{format}}',
  oneOf: 'Must be one of {{options}}',
  unknownKeys: 'Unknown field: {{keys}}',
  atLeast: 'Must be at least {{limit, number}}',
  above: 'Must be more than {{limit, number}}',
  atMost: 'Must be at most {{limit, number}}',
  below: 'Must be less than {{limit, number}}',
  empty: 'Must not be empty',
  tooShort: 'Must have at least {{limit, number}} characters',
  tooLong: 'Must have at most {{limit, number}} characters',
  tooFew: 'Must have at least {{limit, number}} items',
  tooMany: 'Must have at most {{limit, number}} items',
  more: 'and {{rest, number}} more',
  oneLine: 'Must be one line of text',
  colour: 'Must be a colour such as #b77878',
  localPath: 'Must be a path on Plinth, such as /manage',
});

export const fileMessages = defineMessages('file', {
  tooBig: '{{file}}: File is too big. It has {{bytes, number}} bytes, and the limit is {{limit, number}}.',
  unreadable: '{{file}}: the file cannot be read. It may have been changed or moved since it was chosen.',
  skipped: 'A file was skipped. {{reason}}',
  missingBecause: 'The model needs a file that was skipped. {{reason}}',
  noModel: '{{names}}: File is not supported. {{formats, sentence}}',
  acceptedFormats: 'Sorry, we only accept {{names, list(type: disjunction)}} models',
});

export const textMessages = defineMessages('encoding', {
  notUnicode:
    'The file is not Unicode text, so its letters cannot be read for sure. Save it as UTF-8, or name its encoding, such as windows-1254 for Turkish or windows-1256 for Arabic.',
  notInEncoding: 'The file is not text in the encoding {{encoding}}.',
  unknownEncoding: 'Must be an encoding such as windows-1254',
});

export const lengthMessages = defineMessages('length', {
  unreadable: '“{{text}}” is not a length. Write it like 180, 180 cm or 5\' 11".',
  noUnit: '{{text}} has no unit. Add one, or name it in the header, as in "Width (cm)".',
  outOfRange: 'Must be from {{min}} to {{max}} {{unit}}',
  ambiguous: 'Is “{{text}}” {{thousands}} {{unit}} or {{decimal, number}} {{unit}}? Write the one that you mean.',
});

export const skuWarnings = defineMessages('skuWarning', {
  shared: '“{{other}}” has the SKU {{sku}} too. Only one of the two can be published.',
});

/** For the formats that only their own program opens. */
export const exportMessages = defineMessages('exportFrom', {
  sketchUp:
    '{{file}}: Plinth cannot open SketchUp’s own files. In SketchUp, choose File → Export → 3D Model and the type COLLADA (.dae). Upload that file with its folder of textures.',
  blender:
    '{{file}}: Plinth cannot open Blender’s own files. In Blender, choose File → Export → glTF 2.0, and upload the .glb file.',
  max: '{{file}}: Plinth cannot open 3ds Max’s own files. In 3ds Max, choose File → Export → Export and the type FBX, tick Embed Media, and upload the .fbx file.',
  cinema:
    '{{file}}: Plinth cannot open Cinema 4D’s own files. In Cinema 4D, choose File → Export → glTF or FBX, and upload that file with its textures.',
  maya: '{{file}}: Plinth cannot open Maya’s own files. In Maya, choose File → Export All and the type FBX, tick Embed Media, and upload the .fbx file.',
  solidWorks:
    '{{file}}: Plinth cannot open SolidWorks’ own files. In SolidWorks, choose File → Save As and the type STEP AP214, which keeps the colours, and upload the .step file.',
  inventor:
    '{{file}}: Plinth cannot open Inventor’s own files. In Inventor, choose File → Export → CAD Format and the type STEP, and upload that file.',
  fusion:
    '{{file}}: Plinth cannot open Fusion’s own files. In Fusion, choose File → Export and the type STEP, and upload that file.',
  cad: '{{file}}: Plinth cannot open this CAD program’s own files. In the program that made it, save or export it as STEP (AP214 or AP242), and upload that file.',
  rar: '{{file}}: Plinth cannot open RAR archives. Unpack it with WinRAR or 7-Zip, and upload the folder, or pack that again as a zip.',
  sevenZip:
    '{{file}}: Plinth cannot open 7z archives. Unpack it with 7-Zip, and upload the folder, or pack that again as a zip.',
});
