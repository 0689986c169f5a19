import { defineFeature } from '../../platform/feature';
import { checkModels } from './check-backup';
import { collectFiles } from './collect-files';

export default defineFeature({ stored: { checkBackup: checkModels }, sweeps: [collectFiles] });
