import { defineMessages } from '../../../../contracts/define-messages';

export const cornerMessages = defineMessages('corners', {
  outside: 'A corner is outside the photo. Give shares of its width and height, from 0 to 1.',
  tiny: 'The corners are too close together. Put one on each corner of the product.',
  crossed: 'The sides between the corners cross. Go clockwise from the product’s top left.',
  anticlockwise: 'The corners run anticlockwise, which would mirror the product. Go clockwise from its top left.',
  dented: 'One corner lies between the others. Put one on each corner of the product.',
});
