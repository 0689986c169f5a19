import { defineMessages } from '../../../contracts/define-messages';

export const shopifyMessages = defineMessages('shopify', {
  disabled: 'Shopify is not set up on this server. Its operator can turn it on.',
  noApp: 'This server has no Shopify app of its own. Connect with a custom app’s credentials.',
  noStoreUrl: 'Enter your store’s URL first.',
  storeNotFound: 'Shopify has no store at {{shop}}.',
  otherStore: 'This company’s store is {{shop}}.',
  storeTaken: '{{shop}} is connected to another company. Disconnect it there, or uninstall the app in Shopify.',
  notConnected: 'The store is not connected.',
  connectionExpired: 'Shopify no longer accepts this connection. Connect the store again.',
  invalidApproval: 'Shopify’s approval is too old, or was not for you and this store. Connect again.',
  approvalRefused: 'Shopify did not accept the approval. Connect again. Shopify says: {{reason}}',
  otherApproval:
    'Shopify’s approval is for {{approved}}, not {{shop}}. If that is your store, enter it and connect again.',
  wrongCredentials:
    'Shopify refused these credentials. Check them, and that the app is installed on {{shop}}. Shopify says: {{reason}}',
  otherOrganisation:
    'This app is not from the organisation that owns {{shop}}. Make it in that store’s own Dev Dashboard. Shopify says: {{reason}}',
  notInstalled:
    'This app is not installed on {{shop}}. Install it from the Dev Dashboard, and connect again. Shopify says: {{reason}}',
  missingScopes: 'The app needs these scopes too: {{scopes}}.',
  unavailable: 'Shopify is not answering properly (HTTP {{status}}).',
  accessDenied: 'Shopify denies access to the store (HTTP {{status}}). It may be frozen or locked.',
  refused: 'Shopify refused: {{cause}}',
  queryTooCostly: 'Shopify refused a query as too costly.',
  unreadableAnswer: 'Shopify’s answer could not be read.',
  photoFetchFailed: 'The photo could not be fetched (HTTP {{status}}).',
  uploadFailed: 'Shopify did not take the file (HTTP {{status}}).',
  processingFailed: 'Shopify could not process the model. {{cause}}',
  stillProcessing: 'Shopify is still processing the model. The next sync looks again.',
  syncStopped: 'The sync was stopped.',
  noCategory: 'Choose at least one category first.',
  productNotFound: 'The store has no such product.',
  productInProgress: 'This product’s model is being made. Try again when that is done.',
  notPublished: 'Link the product to a published model first.',
  invalidWebhookBody: 'The body is not the JSON of a Shopify webhook',
  invalidWebhookSignature: 'The X-Shopify-Hmac-Sha256 header is missing or wrong',
  modelDeleted: 'The model was deleted',
  noGenerator: 'Making models from photos is switched off on this server',
  disconnectedTitle: 'Your Shopify store was disconnected',
  uninstalled: 'The app was uninstalled in Shopify. Connect the store again to keep it in sync.',
  syncFailedTitle: 'The Shopify sync did not finish',
});
