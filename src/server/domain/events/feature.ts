import { defineFeature } from '../../platform/feature';
import { announce } from './model-events';

export default defineFeature({
  onJobFailure: [(backend, transaction, failure) => announce(backend, transaction, { ...failure, type: 'failed' })],
});
