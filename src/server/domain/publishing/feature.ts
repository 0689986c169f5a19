import { defineFeature } from '../../platform/feature';
import { rememberBlockingPlugins } from './blocking-rules';
import { auditJob, buildJob } from './build-job';
import { draftRoutes } from './draft-routes';
import { followDrafts } from './follow-drafts';
import { flagIncompleteReleases } from './left-out';
import { publishJob } from './publish-job';
import { publishingRoutes } from './routes';
import { auditWithNewRules } from './rule-changes';
import { publishingSettings } from './settings';
import { sweepBuilds } from './sweep';
import { tidyJob } from './tidy-job';

export default defineFeature({
  settings: publishingSettings,
  endpoints: [publishingRoutes, draftRoutes],
  routes: [rememberBlockingPlugins, followDrafts],
  jobs: [buildJob, auditJob, publishJob, tidyJob],
  sweeps: [auditWithNewRules, flagIncompleteReleases, sweepBuilds],
});
