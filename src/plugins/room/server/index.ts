import { defineFeature } from '../../../server/platform/feature';

/** It serves nothing. Having a server half is what tells the viewer when the plugin is off. */
export default defineFeature({});
