import { defineMessages } from '../../../contracts/define-messages';

export const macroMessages = defineMessages('macro', {
  notFound: 'There is no such macro',
  conflict: 'Someone changed this macro after you opened it. Copy your text, and open the macro again.',
  tooLong: 'A macro may have {{limit, number}} characters at most',
  tooMany: 'A company may have {{limit}} macros at most',
  nameTaken: 'There is a macro named "{{name}}" already',
  fileGone: "The file {{file}} is gone: no model in the macro's filesFrom has it",
});
