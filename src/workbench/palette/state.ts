import { action, makeObservable, observableRef } from 'mobx';
import { z } from 'zod';
import { defineAction, token, type Command, type Fields, type Resolve } from '../../core';
import { definePreference } from '../../services';
import { describeArguments, type Argument } from '../kit/arguments';

export interface Call {
  command: Command;
  args: Fields;
}

export class PaletteState {
  isOpen = false;
  /** The command whose arguments it was opened to ask for. */
  asked: Call | undefined = undefined;
  private focusedBefore: Element | null = null;

  constructor() {
    makeObservable(this, { isOpen: observableRef, asked: observableRef, open: action, close: action });
  }

  open(asked?: Call): void {
    if (!this.isOpen) this.focusedBefore = document.activeElement;
    this.isOpen = true;
    this.asked = asked;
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

/** Skips commands without arguments, since describing a schema is slow. */
export const requiredOf = (command: Command): Argument[] =>
  Object.keys(command.args.shape).length ? describeArguments(command).filter(({ required }) => required) : [];

/** An edit whose arguments are all optional sets any one of them, so the palette asks which. */
const isSetter = (command: Command): boolean =>
  command.kind === 'edit' && describeArguments(command).length > 0 && !requiredOf(command).length;

/** A setter's arguments, apart from those that say what it acts on. */
export function settingsOf(get: Resolve, command: Command): Argument[] {
  if (!isSetter(command)) return [];
  const supplied = command.context?.(get) ?? {};
  return describeArguments(command).filter(({ name }) => !(name in supplied));
}

export function lacksArguments(get: Resolve, command: Command, args: Fields): boolean {
  const settings = settingsOf(get, command);
  return settings.length
    ? !settings.some(({ name }) => name in args)
    : requiredOf(command).some(({ name }) => !(name in args));
}
