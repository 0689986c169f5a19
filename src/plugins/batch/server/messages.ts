import { defineMessages } from '../../../contracts/define-messages';

export const batchMessages = defineMessages('batch', {
  notFound: 'There is no such batch',
  noTargets: 'There is no model to run this on',
  tooMany: 'A batch takes {{limit, number}} models at most. Narrow the filter.',
  busy: '{{limit}} batches are under way. Wait for one, or cancel it.',
  underWay: 'This batch is still under way',
  continued: 'This batch has been continued already',
  unknownCommand: 'the server has no such command. It runs edits, and a few actions.',
  notLast: 'it must be the last step',
  cannotRun: 'It cannot run on this model ({{reason}})',
  unknownFinish: 'There is no finish "{{name}}"',
  savedSince: 'It was saved after the file was made, and the file would change it.',
  modelDeleted: 'The model was deleted',
  rightsLost: 'Whoever started the batch may no longer change models',
  serverFault: 'Something went wrong on the server. Its log has the cause.',
  left: 'Left as they were: {{variants, list}}.',
  heldBack: 'Held back until published on purpose: {{variants, list}}.',
  released: 'This includes what was held back: {{variants, list}}.',
  variant: 'Variant {{index}}',
  savedMeanwhile: 'It was not published, because a colleague saved it after the batch started.',
  original: 'Original model',
  waitsWithDraft:
    'Someone has unpublished changes in this model, so the update waits with them. Look at it, and publish it.',
  endedTitle: 'The batch “{{name}}” has ended',
  tally: 'Changed: {{done, number}}. Unchanged: {{unchanged, number}}. Failed: {{failed, number}}.',
});
