import type { Loss, Resolve } from '../../core';
import type { ChosenFile } from '../../services';

/** Lets "Replace the model" take a file that is no 3D model, such as a photo. */
export interface Replacer {
  /** The translation key of what it takes for the open model, if anything. */
  hint(get: Resolve): string | undefined;
  /** Whether these files, chosen for that variant, are this replacer's. */
  takes(get: Resolve, variant: number, files: readonly ChosenFile[]): boolean;
  /** Makes one undo step of all that it took, by variant. */
  replace(get: Resolve, chosen: ReadonlyMap<number, readonly ChosenFile[]>): Promise<Loss[]>;
}

declare module '../../core/plugin' {
  interface Plugin {
    replacers?: readonly Replacer[];
  }
}
