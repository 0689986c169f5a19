import { defineMessages } from '../../../contracts/define-messages';

export const layoutMessages = defineMessages('layout', {
  notFound: 'There is no such layout',
  tooLarge: 'A layout may take {{limit}} characters at most',
  tooMany: 'A user may keep {{limit, number}} layouts at most',
  nameTaken: 'There is a layout named "{{name}}" already',
});
