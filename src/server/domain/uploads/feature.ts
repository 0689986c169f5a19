import { defineFeature } from '../../platform/feature';
import { sweepUploads } from './staging';

export default defineFeature({ sweeps: [sweepUploads] });
