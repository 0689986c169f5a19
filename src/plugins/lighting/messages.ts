import { defineMessages } from '../../contracts/define-messages';

export const lightingMessages = defineMessages('lighting', {
  noEnvironmentFile: 'Upload an .hdr or .exr file first',
});
