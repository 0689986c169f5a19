import { z } from 'zod';
import type { Facts } from '../contracts/facts';
import type { Resolve } from './container';
import type { Fields, Slice, VariantContext } from './slice';

/** Returns `true`, or the translation key of the reason why the command cannot run now. */
export type Condition = (get: Resolve) => true | string;

/** Lets an edit change the list of variants. Variants are identified by their index. */
export interface VariantList {
  /** The variant that the edit applies to. */
  readonly current: number;
  list(): number[];
  factsOf(index: number): Facts;
  /** Adds a copy of the current one, and returns its index. */
  add(): number;
  remove(index: number): void;
  move(index: number, position: number): void;
}

export interface Draft {
  /** Gives a slice's value to change in place: the current variant's, unless another is named. */
  <T extends Fields>(slice: Slice<T>, variant?: number): T;
  readonly variants: VariantList;
}

export interface Choice {
  value: string | number;
  label: string;
}

interface Declaration<S extends z.ZodObject> {
  /** In the form `plugin.verb`. It is also the translation key of the title. */
  id: string;
  args: S;
  when?: readonly Condition[];
  /** Left out of the palette, because a form or a gesture supplies its arguments. */
  hidden?: boolean;
  /** What the palette offers for arguments whose values are known only at run time. */
  choices?: Record<string, (get: Resolve) => Choice[]>;
  /** Arguments that the host fills in when they are not given, such as what is selected. */
  context?(get: Resolve): Fields;
  /** The current values of its arguments, if they are not simply the fields of a slice. */
  current?(get: Resolve): Fields;
}

/** A pure change to the document. It can be previewed and undone, and runs in the browser or on the server. */
export interface Edit<S extends z.ZodObject = z.ZodObject> extends Declaration<S> {
  kind: 'edit';
  /**
   * If no variant is named, the edit also applies to variants with the same source and equal values in these slices.
   */
  together?: readonly Slice[];
  /** With `together`: only to those that are also placed and sized alike. */
  sameSize?: boolean;
  /** For an edit that steps from the current value, as a toggle does: the call that sets what it led to. Macros record that. */
  outcome?(read: VariantContext['read']): { command: string; args: Fields };
  edit(draft: Draft, args: z.output<S>, facts: Facts): unknown;
}

/** A command with side effects. */
export interface Action<S extends z.ZodObject = z.ZodObject, R = unknown> extends Declaration<S> {
  kind: 'action';
  run(args: z.output<S>, get: Resolve): R;
}

export type Command<S extends z.ZodObject = z.ZodObject, R = unknown> = Edit<S> | Action<S, R>;

export function defineEdit<S extends z.ZodObject>(edit: Omit<Edit<S>, 'kind'>): Edit<S> {
  return { kind: 'edit', ...edit };
}

export function defineAction<R, S extends z.ZodObject = z.ZodObject<Record<never, never>>>(
  action: Omit<Action<S, R>, 'kind' | 'args'> & { args?: S },
): Action<S, R> {
  return { kind: 'action', args: z.object({}) as unknown as S, ...action };
}

/**
 * An action that changes only the scene, and needs no browser. A macro may run it, and so does a batch if its plugin's
 * `model.ts` exports it.
 */
export function defineHeadlessAction<R, S extends z.ZodObject>(action: Omit<Action<S, R>, 'kind'>): Action<S, R> {
  return Object.assign(defineAction(action), { headless: true });
}

export const isHeadless = (command: Command): boolean => command.kind === 'edit' || 'headless' in command;

const variantArgument = z.union([z.int().min(0), z.literal('all')]).optional();
export type VariantArgument = z.output<typeof variantArgument>;

/** The schema of a caller's arguments. An edit also takes `variant`, and unknown names are refused. */
export function argumentsOf(command: Command): z.ZodObject {
  return (command.kind === 'edit' ? command.args.safeExtend({ variant: variantArgument }) : command.args).strict();
}
