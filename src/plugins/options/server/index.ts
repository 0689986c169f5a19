import { defineFeature } from '../../../server/platform/feature';
import { themeRoutes } from './routes';
import { changedFields } from './theme-fields';

export default defineFeature({
  endpoints: [themeRoutes],
  themes: [changedFields],
});
