import { defineMessages } from '../../contracts/define-messages';

export const cameraMessages = defineMessages('camera', {
  zeroFactor: 'Must not be zero',
});
