import { defineOffloaded } from '../offload/offloaded';

export const findBodyFaults = defineOffloaded({
  name: 'http.findBodyFaults',
  load: async () => (await import('./body-faults')).faultsOf,
});
