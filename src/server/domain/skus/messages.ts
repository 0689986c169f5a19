import { defineMessages } from '../../../contracts/define-messages';

export const skuMessages = defineMessages('sku', {
  twice: 'Its variants “{{one}}” and “{{other}}” both have the SKU {{sku}}. Give each its own.',
  live: 'The SKU {{sku}} is live already, on “{{other}}”. Change one of the two, or unpublish that model.',
});
