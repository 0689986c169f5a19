import { action, makeObservable, observableRef } from 'mobx';
import { token } from '../../core';
import { choose, type PlacedPieces } from './contract/choose';
import type { By, Pick } from './contract/step';

/** Reads a part's pieces from the model on screen. */
export type PiecesOf = (part: number, by: By) => PlacedPieces;

/** The pieces that the user is choosing, all of one part. None of it is in the document. */
export class Choice {
  active = false;
  by: By = 'pieces';
  /** A drag draws a box, and does not turn the view. */
  boxes = false;
  /** A split or a flip is under way. */
  busy = false;
  part: number | undefined = undefined;
  /** What the job is told. */
  picks: readonly Pick[] = [];
  /** What those picks mean for the model on screen. */
  chosen: ReadonlySet<number> = new Set();
  /** The piece under the pointer, or the one that the keyboard has stepped to. */
  pointed: { part: number; piece: number; stepped?: boolean } | undefined = undefined;
  /** The viewport's tool sets it while it runs. */
  piecesOf: PiecesOf | undefined = undefined;

  constructor() {
    makeObservable(this, {
      active: observableRef,
      by: observableRef,
      boxes: observableRef,
      busy: observableRef,
      part: observableRef,
      picks: observableRef,
      chosen: observableRef,
      pointed: observableRef,
      piecesOf: observableRef,
      update: action,
      restart: action,
      pick: action,
    });
  }

  update(change: { [K in 'boxes' | 'busy' | 'pointed' | 'piecesOf']?: Choice[K] }): void {
    Object.assign(this, change);
  }

  /** Forgets what was chosen. */
  restart(change: { active?: boolean; by?: By; part?: number } = {}): void {
    Object.assign(this, { picks: [], chosen: new Set(), pointed: undefined }, change);
  }

  /** A pick on another part begins a new choice. */
  pick(part: number, pick: Pick): void {
    const isSamePart = part === this.part;
    const before = isSamePart ? this.chosen : new Set<number>();
    const chosen = choose(this.piecesOf!(part, this.by), [pick], before);
    if (chosen.size === before.size) return;
    const picks = chosen.size ? [...(isSamePart ? this.picks : []), pick] : [];
    Object.assign(this, { active: true, part, chosen, picks });
  }
}

export const CHOICE = token<Choice>('prepare.choice');
