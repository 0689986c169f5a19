import { defineFeature } from '../../../server/platform/feature';
import { sendersOf, sweepQuotes } from './mails';
import { quoteRoutes } from './routes';

export default defineFeature({
  endpoints: [quoteRoutes],
  sweeps: [sweepQuotes],
  stored: { company: { addresses: sendersOf } },
});
