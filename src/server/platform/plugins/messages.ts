import { defineMessages } from '../../../contracts/define-messages';

/** Why an outside plugin did not load. Each is shown after the plugin's name. */
export const outsidePluginMessages = defineMessages('outsidePlugin', {
  noFile: 'Cannot read {{path}}: there is no such file',
  unreadable: 'Cannot read {{path}}: {{cause}}',
  unknownKey: 'package.json: "{{key}}" is not a key of "plinth".',
  misspeltKey: 'package.json: "{{key}}" is not a key of "plinth". Did you mean "{{nearest}}"?',
  notBuilt: 'it is not built. Run "plinth plugin build" in its folder.',
  damaged: 'its browser entry is damaged ({{cause}}). Build it again.',
  notABake: 'the default export of bake.ts is not a bake step',
  notARule: 'the default export of audit.ts is not an audit rule',
  notAFormat: 'the default export of model-format.ts is not a model format',
  formatTaken: 'Plinth already reads "{{name}}", so a format cannot have that id or extension',
  idTaken: 'another plugin has the id "{{id}}"',
  nameTaken: '"{{name}}" belongs to the plugin "{{plugin}}"',
  columnsNotOwn: 'model.ts must export the slice and the edit of its columns',
  notAColumn:
    '"{{field}}" cannot be a column. It must be a text, a number, a boolean or a choice, in both the slice and "{{edit}}".',
});

export const bakeStepMessages = defineMessages('bakeStep', {
  failed: 'The plugin "{{plugin}}" could not write its edits: {{cause}}',
});
