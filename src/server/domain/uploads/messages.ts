import { defineMessages } from '../../../contracts/define-messages';

export const uploadMessages = defineMessages('upload', {
  unsupportedFile: '{{file}}: File is not supported',
  tooManyFiles: 'A model may have {{limit}} files at most',
  tooManyUnfinished:
    'Your company has too many unfinished uploads. Finish or cancel some; abandoned ones are removed after a day.',
  notArrived: '{{file}} did not arrive. Upload it again.',
  noFiles: 'No files were uploaded for this model',
  oneAsset: 'An asset is one file, and {{files}} were uploaded',
});
