import { defineMessages } from '../../../contracts/define-messages';

export const environmentMessages = defineMessages('upload', {
  oneEnvironment: 'An environment is one file, and {{files}} were uploaded',
});
