import { defineFeature, provide } from '../../../server/platform/feature';
import { MACRO_FILES } from './api';
import { borrow, draftFolder } from './borrow';
import { macroRoutes } from './routes';

export default defineFeature({
  endpoints: [macroRoutes],
  provides: [provide(MACRO_FILES, { borrow, draftFolder })],
});
