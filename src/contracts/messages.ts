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
  formats: 'Sorry, we only accept GLB, glTF, FBX, OBJ, STL or 3DM models',
});
