import { defineMessages } from '../../../contracts/define-messages';

export const threeMfMessages = defineMessages('threeMf', {
  not3mf: '{{file}}: it is not a 3MF model. Export the model again.',
  slicedOnly:
    '{{file}}: it holds only instructions for a printer. In the slicer, save the project or export the model.',
  slices:
    'The model was sliced for a printer, so its mesh may be only a rough stand-in. If so, export it without slices.',
  unknownUnit: 'its unit "{{unit}}" is not one of 3MF',
  propertyMissing: '"{{part}}" names colours that the file does not have, and is plain there.',
  printAids: 'Supports and modifiers for 3D printing are left out.',
  negativeParts:
    'The holes that the slicer cuts with negative parts are not cut. Export the result as one mesh to keep them.',
  painting: 'Colours that were painted on in the slicer are left out.',
  layers: 'Materials of several layers show only their top texture, over one colour.',
});
