import { defineMessages } from '../../../contracts/define-messages';

export const generationMessages = defineMessages('generation', {
  noProvider: 'Furniture needs an image-to-3D provider, and none is set up on this server',
  inProgress: 'This model is being made from a photo already. Try again when that is done.',
  notFromPhoto: 'This model was uploaded as a 3D file, so a photo cannot replace it',
  restoreFirst: 'This model is deleted. Restore it first.',
  tooManyPreviews: 'The server is busy with other previews. Try again in a moment.',
  needsOnePhoto: 'Upload one photo first',
  noSuchPhoto: '{{file}}: Plinth does not have this photo. Choose it again.',
  photosTooBig: 'The product’s photos have more than {{megabytes, number}} MB together. Save smaller copies.',
  inDoubt: 'It waits as a draft until someone has looked at it.',
  noFurniturePreview: 'Furniture has no preview: the provider makes it',
  modelDeleted: 'The model was deleted',
  staysDraft: 'The model is not published, so it was updated as a draft.',
  waitsWithDraft:
    'Someone has unpublished changes in this model, so the update waits with them. Look at it, and publish it.',
  noCredits: 'Furniture costs credits, and billing is switched off on this server',
});

export const providerMessages = defineMessages('provider', {
  keyRefused: 'Meshy does not accept this server’s key. Tell its operator.',
  photoRefused: 'Meshy’s content filter refused this photo. Try another that shows only the product.',
  noCredit: 'This server’s Meshy account has no credit left. Tell its operator.',
  badStatus: 'Meshy answered {{status}}: {{cause}}',
  unreachable: 'Meshy did not answer ({{cause}})',
  noGlb: 'Meshy made no GLB file',
  cancelled: 'The task was cancelled at Meshy',
  failed: 'Meshy could not make the model: {{cause}}',
  noReason: 'it gave no reason',
  downloadFailed: 'The provider’s model could not be fetched ({{status}})',
  interrupted: 'The server stopped while it sent the photo to the provider',
  timeout: 'The provider made no model within {{seconds}} seconds.',
});

export const retryMessages = defineMessages('library', {
  creditsRefunded: 'Its credits were given back. Make the model from its photo again.',
});
