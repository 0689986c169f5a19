import { loadTexts } from '../../src/workbench/languages/follow-language';

/** The texts that ship, by language. */
export const TEXTS = { en: await loadTexts('en'), tr: await loadTexts('tr'), ar: await loadTexts('ar') };
