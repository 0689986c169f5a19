import { defineMessages } from '../../contracts/define-messages';

export const transformMessages = defineMessages('transform', {
  noWidth: 'The model is flat, so it has no width. Give another side.',
  noHeight: 'The model is flat, so it has no height. Give another side.',
  noDepth: 'The model is flat, so it has no depth. Give another side.',
  oneSideRequired: 'Give one of width, height and depth, in metres',
  noStatedSize: 'State the product’s size in Details first',
});
