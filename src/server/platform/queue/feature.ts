import { defineFeature } from '../feature';
import { sweepJobs } from './sweep';

export default defineFeature({ sweeps: [sweepJobs] });
