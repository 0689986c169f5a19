import { defineFeature } from '../../../server/platform/feature';
import { layoutRoutes } from './routes';
import { dropOrphans } from './sweep';

export default defineFeature({ endpoints: [layoutRoutes], sweeps: [dropOrphans] });
