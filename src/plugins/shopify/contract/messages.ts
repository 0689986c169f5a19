import { defineMessages } from '../../../contracts/define-messages';

export const storeSettingsMessages = defineMessages('shopify', {
  invalidStoreUrl: 'Must be an address such as https://your-store.myshopify.com',
  invalidPrefix: 'Must be an address such as https://example.com/products',
});
