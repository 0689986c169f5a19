import { defineMessages } from '../../../../contracts/define-messages';

export const catalogueMessages = defineMessages('catalogue', {
  tooBig: 'A catalogue may have {{limit, number}} bytes at most',
  tooMany: 'A file may name {{limit, number}} models at most. Split it.',
  noRows: 'The file has no rows below its header',
  noKey: 'The file needs a column that says which model a row is for: Model ID, SKU or Name',
  noSuchColumn: 'The file has no column "{{header}}"',
  noSuchMeaning: 'A column cannot be read as "{{meaning}}". It can as: {{meanings}}',
  otherSkus: 'The file also has {{skus, list}} under its name. Import adds no variants, and this file replaces no SKU.',
  keptEdits:
    'Its {{fields, list}} in Plinth and in the file differ, and Plinth’s stay. From now on, a cell that you change is applied.',
});

/** Why a row of an imported file cannot be used. */
export const rowMessages = defineMessages('catalogueRow', {
  failed: 'Row {{row}}: {{cause}}',
  modelDiffers: 'Rows {{first}} and {{second}} are one model, and differ in {{field}}.',
  variantDiffers: 'Rows {{first}} and {{second}} are one variant, and differ. Import adds no variants.',
  noKey: 'it has no model ID, SKU or name.',
  noModel: 'no model has {{keys, list(type: disjunction)}}.',
  severalModels: '{{total}} models have {{key}}. Give the row its Model ID.',
  noVariant: 'the model has no variant with the ID {{id}}.',
  whichVariant: 'it does not say which of {{total}} variants it is for. Give its Variant ID.',
  notACategory: '"{{cell}}" is not a category. They are: {{categories}}.',
  notARevision: '"{{cell}}" is not a revision.',
  notAVariantId: '"{{cell}}" is not a variant ID.',
  twoModels: '{{sku}} is that of "{{model}}", and another model has {{name}}. Give the row its Model ID.',
});

/** How a row names its model, as part of a sentence. */
export const keyMessages = defineMessages('catalogueKey', {
  id: 'the ID {{cell}}',
  file: 'the file {{cell}}',
  sku: 'the SKU {{cell}}',
  name: 'the name "{{cell}}"',
});
