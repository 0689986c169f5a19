import { defineMessages } from '../contracts/define-messages';

export const editMessages = defineMessages('edit', {
  noVariant: 'There is no variant {{index}}',
  tooManyVariants: 'A model may have {{limit, number}} variants at most',
  originalRequired: 'The original model cannot be deleted',
  lastOffered: 'This is the only variant that is offered to shoppers, so it cannot be deleted',
  newerVersion: 'The {{slice}} settings were saved by a newer Plinth',
  noStep: 'There is no step {{step}}. The history has {{steps}}.',
});

export const commandMessages = defineMessages('command', {
  notFound: 'There is no command "{{id}}"',
});

export const keyMessages = defineMessages('key', {
  tooManyStrokes: '"{{keys}}" has more than {{limit, number}} strokes',
  invalid: '"{{keys}}" is not a key. Write one as "mod+shift+z", and a chord as "mod+j l".',
});

/** Why a plugin failed. Each is shown after the plugin's name. */
export const hostMessages = defineMessages('pluginHost', {
  alreadyRunning: 'it is running already',
  notAPlugin: 'its default export is not a plugin with the id "{{id}}"',
  missingPlugin: 'it requires the plugin "{{id}}", which is not running',
  duplicateName: '{{name}} in {{kind}} is declared twice',
  missingService: 'No plugin provides the service {{service}}',
  duplicateService: '{{service}} is provided twice',
  missingChunk: 'its build lacks {{file}}',
  missingModule: 'it requires "{{name}}", which its build does not hold',
  notShared: 'it imports "{{name}}", which this Plinth does not share',
  notInBuild: 'plugins.json names it, but this build does not have it',
});
