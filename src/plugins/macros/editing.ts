import { action, makeObservable, observableRef } from 'mobx';
import type { StoredMacro } from './contract/endpoints';
import type { Macro } from './contract/macro';
import { token } from '../../core';

export interface Edited {
  macro: Macro;
  /** Absent for one that is not saved yet. */
  stored?: StoredMacro;
}

/** The macro that the JSON dialog shows. */
export class Editing {
  edited: Edited | undefined = undefined;

  constructor() {
    makeObservable(this, { edited: observableRef, show: action });
  }

  show(edited: Edited | undefined): void {
    this.edited = edited;
  }
}

export const EDITING = token<Editing>('macros.editing');
