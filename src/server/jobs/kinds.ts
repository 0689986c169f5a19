import type { JobKind } from './job-kind';

export function kindNamed<Kind extends { name: string }>(
  modules: Record<string, Record<string, Kind>>,
  name: string,
): Kind | undefined {
  const kinds = Object.values(modules).flatMap((exported) => Object.values(exported));
  return kinds.find((each) => typeof each === 'object' && each.name === name);
}

export function unknownKind(name: string): never {
  throw new Error(`This version of Plinth cannot run work of the kind "${name}"`);
}

const MODULES = import.meta.glob<Record<string, JobKind>>('../*/*-job.ts', { eager: true });

/** Searches the exports of each feature's `*-job.ts`. */
export const findJobKind = (name: string): JobKind | undefined => kindNamed(MODULES, name);

export const jobKind = (name: string): JobKind => findJobKind(name) ?? unknownKind(name);
