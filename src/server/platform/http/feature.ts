import { defineFeature } from '../feature';
import { limitRequests } from './request-rate';
import { warnOfUnlistedProxy } from './unlisted-proxy';

export default defineFeature({ routes: [warnOfUnlistedProxy, limitRequests] });
