import { defineMessages } from '../../../contracts/define-messages';

export const modelMessages = defineMessages('model', {
  notFound: 'There is no such model',
  idTaken: 'A model with this id exists already',
  stillConverting: 'The model is still being converted',
  savedElsewhere: 'This model was saved elsewhere after you opened it',
  madeFromPhoto: 'This model was made from a photo, so it has no file to convert',
  noSuchSource: 'There is no such source',
  foreignSource: 'Variant {{index}} names a source that this model does not have',
  idUsed: 'This id belonged to a model that was deleted. Upload under a new id.',
  indexRetired: 'The number {{index}} belonged to a variant that was deleted. Give the new variant {{free}}.',
});

export const retryMessages = defineMessages('library', {
  uploadNotKept: 'The files of the failed upload were not kept. Open the model and upload them again.',
});
