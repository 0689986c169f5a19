// One file for each language, so that a browser fetches only its user's.
const FILES = import.meta.glob<Record<string, string>>(
  [
    '../builtin/locales/tr.json',
    '../../plugins/**/locales/tr.json',
    '!**/server/locales/tr.json',
    '../../**/locales/messages.tr.json',
  ],
  { eager: true, import: 'default' },
);

export default Object.assign({}, ...Object.values(FILES)) as Record<string, string>;
