// The engine of a release with an outside plugin's effect. It has all of three.js, which the effect shares.
import * as three from 'three';
import type { Host } from './host';
import { outsideEffects } from './outside/effects';
import { Session } from './session';

class FullSession extends Session {
  constructor(host: Host) {
    super(host, { three, add: outsideEffects(host, () => this) });
  }
}

export const t = { Session: FullSession };
