import { defineMessages } from '../../contracts/define-messages';

export const animationMessages = defineMessages('animation', {
  notFound: 'There is no animation "{{name}}"',
  outOfRange: 'There is no animation {{index}}: the model has {{total}}, from 0',
});
