import { token } from '../../../core';
import type { borrow, draftFolder } from './borrow';

/** Brings the files that a macro's steps name to the model that it runs on. */
export const MACRO_FILES = token<{ borrow: typeof borrow; draftFolder: typeof draftFolder }>('macroFiles');
