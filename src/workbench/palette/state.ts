import { action, makeObservable, observableRef } from 'mobx';
import { z } from 'zod';
import { defineAction, token } from '../../core';
import { definePreference } from '../../services';

export class PaletteState {
  isOpen = false;
  private focusedBefore: Element | null = null;

  constructor() {
    makeObservable(this, { isOpen: observableRef, open: action, close: action });
  }

  open(): void {
    if (!this.isOpen) this.focusedBefore = document.activeElement;
    this.isOpen = true;
  }

  close(): void {
    this.isOpen = false;
  }

  /** The dialog has no trigger for Fluent to give the focus back to. */
  restoreFocus(): void {
    if (document.activeElement === document.body && this.focusedBefore instanceof HTMLElement)
      this.focusedBefore.focus();
  }
}

export const PALETTE = token<PaletteState>('palette');

/** Ids of the entries last run, the latest first. */
export const recentEntries = definePreference({ key: 'palette.recent', schema: z.array(z.string()), fallback: [] });

export const openPalette = defineAction({ id: 'palette.open', hidden: true, run: (_, get) => get(PALETTE).open() });
