import { defineMessages } from '../../contracts/define-messages';

export const annotationMessages = defineMessages('annotation', {
  notFound: 'There is no annotation {{number}}',
  tooMany: 'A variant may have {{limit, number}} annotations at most',
  duplicateId: 'Each needs a uuid of its own',
  incompletePoint: 'Give all of x, y and z, or none',
});
