import { defineMessages } from '../../../contracts/define-messages';

export const cadMessages = defineMessages('cad', {
  notStep: '{{file}}: it is not a STEP model. Export it again as STEP AP214 or AP242.',
  notIges: '{{file}}: it is not an IGES model in plain text. Export it again, as STEP if you can.',
  entity: 'its entry {{entity}} is not valid',
  facesMissing:
    'Some faces of "{{part}}" could not be turned into triangles, and are left out. In the CAD program, repair the part or export it as a mesh.',
  partFileMissing:
    'The file {{file}}, which holds a part of the assembly, is missing. Export the assembly as one file.',
  coarser: 'Curved surfaces are meshed less finely than usual, since the model has so many.',
});
