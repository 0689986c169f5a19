import { defineMessages } from '../../../contracts/define-messages';

export const uploadMessages = defineMessages('upload', {
  unsupportedFile: '{{file}}: File is not supported',
  tooManyFiles: 'A model may have {{limit}} files at most',
  tooManyUnfinished:
    'Your company has too many unfinished uploads. Finish or cancel some; abandoned ones are removed after a day.',
  notArrived: '{{file}} did not arrive. Upload it again.',
  notBegun: 'This upload was cancelled or has expired. Start it again.',
  noSuchPart: '{{file}}: its parts are numbered from 0 to {{last}}',
  namedTwice: '{{file}} is in the upload twice',
  noFiles: 'No files were uploaded for this model',
  oneAsset: 'An asset is one file, and {{files}} were uploaded',
});
