import { defineMessages } from '../../../contracts/define-messages';

export const photoMessages = defineMessages('photo', {
  empty: '{{file}}: the file is empty.',
  heic: '{{file}}: HEIC photos cannot be read. Save it as JPEG, PNG, WebP or AVIF.',
  unknownFormat: '{{file}}: it is not a photo that Plinth reads. Save it as JPEG, PNG, WebP or AVIF.',
  damaged: '{{file}}: the photo is damaged or cut short. Save it as JPEG, PNG, WebP or AVIF.',
  tooManyPixels:
    '{{file}}: it has {{width}} × {{height}} pixels, and the limit is {{millions}} million. Save a smaller copy.',
  tooFewPixels: '{{file}}: it has only {{width}} × {{height}} pixels. Use a larger photo.',
});

export const shapeMessages = defineMessages('generation', {
  rugTooThick: '{{size}} is too thick for a rug. Give two sides, or check the unit of the third.',
  wallArtTooThick: '{{size}} is too thick for wall art. Give two sides, or check the unit of the third.',
  flatModel: 'The provider made a flat model. Try another photo.',
});
