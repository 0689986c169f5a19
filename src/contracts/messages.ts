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
