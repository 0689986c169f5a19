import { defineFeature } from '../../platform/feature';
import { notificationRoutes } from './routes';

export default defineFeature({ endpoints: [notificationRoutes] });
