import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';

export const strings = { en, tr, ar };
