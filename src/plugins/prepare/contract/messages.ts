import { defineMessages } from '../../../contracts/define-messages';

export const prepareMessages = defineMessages('pieces', {
  noPart: 'The model has no part with the key {{key}}',
  partRequired: 'Select a part first',
  onePartRequired: 'Select one part. Pieces are split off one part at a time.',
  noneChosen: 'No piece of the part lies there. Choose at least one.',
  allChosen: 'That is the whole part, so there is nothing to split off. Give it its own material in Parts.',
  onlyOne: 'The part is all one piece. Try its UV islands.',
  onlyOneIsland: 'The part is all one UV island, so it cannot be split.',
  tooMany:
    'The part has {{pieces, number}} pieces, and at most {{limit, number}} are split at once. Choose the ones that you need.',
  tooManySteps: 'A model can be split or flipped {{limit, number}} times. Undo some, or replace the model.',
});
