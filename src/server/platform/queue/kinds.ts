import type { Backend } from '../backend';
import type { JobKind } from './job-kind';
import type { TaskKind } from './task-kind';

type Needs = Pick<Backend, 'features'>;

/** Undefined while its plugin is off. */
export const findJobKind = ({ features }: Needs, name: string): JobKind | undefined =>
  features.all('jobs').find((kind) => kind.name === name);

export const findTaskKind = ({ features }: Needs, name: string): TaskKind | undefined =>
  features.all('tasks').find((kind) => kind.name === name);

/** The names of the kinds whose plugins are on. */
export const kindsOn = ({ features }: Needs, type: 'job' | 'task'): string[] =>
  features.all(`${type}s`).map(({ name }) => name);
