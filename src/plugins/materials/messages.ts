import { defineMessages } from '../../contracts/define-messages';

export const materialMessages = defineMessages('material', {
  ambiguous: 'Name a material. It has {{names}}.',
  notFound: 'This variant has no material "{{name}}". It has {{names}}.',
  textureNotLoaded: 'A texture did not load (HTTP {{status}})',
});
