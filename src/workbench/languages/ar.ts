// One file for each language, so that a browser fetches only its user's.
const FILES = import.meta.glob<Record<string, string>>(
  [
    '../builtin/locales/ar.json',
    '../../plugins/**/locales/ar.json',
    '!**/server/locales/ar.json',
    '../../**/locales/messages.ar.json',
  ],
  { eager: true, import: 'default' },
);

export default Object.assign({}, ...Object.values(FILES)) as Record<string, string>;
