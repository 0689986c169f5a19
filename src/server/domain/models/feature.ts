import { defineFeature } from '../../platform/feature';
import { removeFilesIfGone } from './after-job';
import { conversionRoutes } from './conversion-routes';
import { convertJob } from './convert-job';
import { importJob } from './import-job';
import { jobRoutes } from './job-routes';
import { sweepJobs } from './model-jobs';
import { modelRoutes } from './routes';
import { sceneRoutes } from './scene-routes';
import { sourceJob } from './source-job';
import { sweepUnusedUploads } from './sweep';
import { uploadRoutes } from './upload-routes';

export default defineFeature({
  endpoints: [uploadRoutes, conversionRoutes, modelRoutes, sceneRoutes, jobRoutes],
  jobs: [importJob, convertJob, sourceJob],
  afterJob: [removeFilesIfGone],
  sweeps: [sweepJobs, sweepUnusedUploads],
});
