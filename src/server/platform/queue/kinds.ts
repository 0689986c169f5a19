import type { Backend } from '../backend';
import type { JobKind } from './job-kind';
import type { TaskKind } from './task-kind';

function unknownKind(name: string): never {
  throw new Error(`This version of Plinth cannot run work of the kind "${name}"`);
}

type Needs = Pick<Backend, 'features'>;

export const findJobKind = ({ features }: Needs, name: string): JobKind | undefined =>
  features.all('jobs').find((kind) => kind.name === name);

export const jobKind = (needs: Needs, name: string): JobKind => findJobKind(needs, name) ?? unknownKind(name);

export const taskKind = ({ features }: Needs, name: string): TaskKind =>
  features.all('tasks').find((kind) => kind.name === name) ?? unknownKind(name);
