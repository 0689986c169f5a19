import { defineMessages } from '../../../contracts/define-messages';

export const plyMessages = defineMessages('ply', {
  notPly: '{{file}}: it is not a PLY model. Export the model again.',
  headerLine: 'line {{line}} of its header ("{{text}}") cannot be read',
  notNumber: 'entry {{number, number}} of the list "{{element}}" has a value that is not a valid number',
  extraData: 'The file holds more data than its header lists. The rest is left out.',
  vertexAlpha: 'The transparency of single vertices or faces is left out.',
});
