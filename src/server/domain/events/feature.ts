import { defineFeature } from '../../platform/feature';
import { PLINTH } from '../companies/actors';
import { announce } from './model-events';

export default defineFeature({
  onJobFailure: [
    (backend, transaction, { actor = PLINTH, ...failure }) =>
      announce(backend, transaction, { ...failure, actor, type: 'failed' }),
  ],
});
