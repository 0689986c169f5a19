import { defineFeature } from '../feature';
import { sweepExpired } from './sweep-expired';

export default defineFeature({ sweeps: [sweepExpired] });
