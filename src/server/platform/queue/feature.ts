import { defineFeature } from '../feature';
import { sweepTasks } from './tasks';

export default defineFeature({ sweeps: [sweepTasks] });
