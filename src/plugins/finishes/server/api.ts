import { token } from '../../../core';
import type { finishesOf, finishFolder } from './records';

export const FINISH_LIBRARY = token<{ finishesOf: typeof finishesOf; finishFolder: typeof finishFolder }>(
  'finishLibrary',
);
