import { defineOffloaded } from '../../../server/platform/offload/offloaded';
import { bodyOf } from './webhook-body';

const LIGHT_BYTES = 200_000;

export const readWebhookBody = defineOffloaded({
  name: 'shopify.readWebhookBody',
  load: async () => bodyOf,
  isLight: (bytes) => bytes.length <= LIGHT_BYTES,
});
