import { convertJob } from '../models/convert-job';
import { importJob } from '../models/import-job';
import { publishJob } from '../publishing/publish-job';
import type { JobKind } from './job-kind';

const KINDS: JobKind[] = [importJob, convertJob, publishJob];

export function jobKind(name: string): JobKind {
  const kind = KINDS.find((each) => each.name === name);
  if (!kind) throw new Error(`This version of Plinth cannot run a job of the kind "${name}"`);
  return kind;
}
