import { defineMessages } from '../define-messages';

export const manifestMessages = defineMessages('manifest', {
  id: 'A plugin id is up to 40 lower-case letters, digits and hyphens, and starts with a letter',
  apiVersion: 'Must be an API version such as "{{example}}"',
  missing: 'A plugin states its id and API version here',
  apiTooOld: 'it was written for plugin API {{wanted}}, and this Plinth has {{offered}}. Update the plugin.',
  apiTooNew:
    'it was written for plugin API {{wanted}}, and this Plinth has {{offered}}. Update Plinth, or use an older version of the plugin.',
});
