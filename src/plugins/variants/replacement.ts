import { makeAutoObservable, observableRef } from 'mobx';
import type { Message } from '../../contracts/message';
import { token, type Loss } from '../../core';
import type { ChosenFile } from '../../services';

export type Progress =
  { is: 'choosing'; error?: Message } | { is: 'uploading' } | { is: 'done'; losses: Loss[]; added: number[] };

/** What the Replace dialog shows. */
export class Replacement {
  progress: Progress | undefined = undefined;
  chosen: ReadonlyMap<number, ChosenFile[]> = new Map();
  /** Whether to also replace the variants that share a source with a replaced one. */
  alike = true;
  /** The files of the last new variant, if they were refused. The file that they lacked may be chosen next. */
  refused: ChosenFile[] = [];

  constructor() {
    makeAutoObservable(this, { progress: observableRef, chosen: observableRef, refused: false });
  }

  open(): void {
    Object.assign(this, { progress: { is: 'choosing' }, chosen: new Map(), alike: true });
  }

  choose(index: number, files: ChosenFile[]): void {
    this.chosen = new Map([...this.chosen, [index, files] as const].filter(([, list]) => list.length));
    // The new files may be what the last try lacked.
    if (this.progress?.is === 'choosing') this.progress = { is: 'choosing' };
  }

  setAlike(alike: boolean): void {
    this.alike = alike;
  }

  show(progress: Progress | undefined): void {
    this.progress = progress;
  }
}

export const REPLACEMENT = token<Replacement>('variants.replacement');
