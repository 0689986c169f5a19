import { action, makeObservable, observableRef } from 'mobx';
import { token } from '../core';

/** The global loading flag: on while anything that it tracks is under way. */
export class Progress {
  private pending = 0;

  constructor() {
    makeObservable<Progress, 'pending' | 'count'>(this, { pending: observableRef, count: action });
  }

  get busy(): boolean {
    return this.pending > 0;
  }

  track<T>(work: Promise<T>): Promise<T> {
    this.count(1);
    return work.finally(() => this.count(-1));
  }

  private count(change: number): void {
    this.pending += change;
  }
}

export const PROGRESS = token<Progress>('progress');
