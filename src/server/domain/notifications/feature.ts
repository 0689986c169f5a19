import { defineFeature } from '../../platform/feature';
import { sweepNotifications } from './notify';
import { notificationRoutes } from './routes';

export default defineFeature({ endpoints: [notificationRoutes], sweeps: [sweepNotifications] });
