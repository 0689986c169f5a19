import { defineMessages } from '../../contracts/define-messages';

export const skuMessages = defineMessages('sku', {
  twice: 'Two of its variants have the SKU {{sku}}, one of them “{{other}}”. Give each its own.',
  live: 'The SKU {{sku}} is live already, on “{{other}}”. Change one of the two, or unpublish that model.',
});
