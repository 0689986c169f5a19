import { setTimeout as sleep } from 'node:timers/promises';
import { POLL_MS, type Remote } from '../../../cli/remote/client';
import { Progress } from '../../../cli/remote/progress';
import { printable } from '../../../cli/table';
import {
  cancelBatch,
  finishedOf,
  getBatch,
  isUnderWay,
  type Batch,
  type BatchResult,
  type Change,
  type Outcome,
} from '../contract';

const PAGE = 1000;
const CHANGES_SHOWN = 6;

const OUTCOMES: Record<Outcome, string> = {
  published: 'published',
  withSavedChanges: 'with changes that were saved earlier',
  notLive: 'not live, so not republished',
  unpublished: 'unpublished',
  deleted: 'deleted',
};

export type Finished = Batch & { results: BatchResult[] };

/** Shows a batch's progress to its end. Ctrl+C cancels it, and a second one leaves at once. */
export async function followBatch(remote: Remote, { id }: Batch, label: string): Promise<Finished> {
  const params = { uuid: id };
  const progress = new Progress();
  const bar = progress.add(label);
  const read = (offset: number, limit: number): Promise<Finished> =>
    remote.call(getBatch, { params, query: { offset, limit } });
  const cancel = (): void =>
    void remote.call(cancelBatch, { params }).catch(({ message }: Error) => console.error(message));
  process.once('SIGINT', cancel);
  try {
    for (;;) {
      const batch = await read(0, 0);
      const done = finishedOf(batch);
      bar.show(done / batch.total, `${done}/${batch.total}${batch.state === 'cancelling' ? ', cancelling' : ''}`);
      if (!isUnderWay(batch)) {
        for (let at = 0; at < batch.total; at += PAGE) batch.results.push(...(await read(at, PAGE)).results);
        return batch;
      }
      await sleep(POLL_MS);
    }
  } finally {
    process.off('SIGINT', cancel);
    progress.stop();
  }
}

function describeChange({ field, of, unit, variant, variantName, from, to }: Change): string {
  const shown = (value: unknown): string =>
    unit && typeof value === 'number' ? `${Number((value * 100).toFixed(2))} cm` : JSON.stringify(value);
  const values = [from, to].filter((value) => value !== undefined).map(shown);
  const where = variant === undefined ? [] : `in ${variantName ? `"${variantName}"` : `variant ${variant}`}`;
  return [field, of ? `of "${of}"` : [], where, values.join(' → ') || []].flat().join(' ');
}

/** A dry run lists every change, since it is read before anything is done. */
export function describeResult({ name, state, changes, outcomes, notes, error }: BatchResult, dryRun = false): string {
  const listed = dryRun ? changes : changes.slice(0, CHANGES_SHOWN);
  const more = changes.length - listed.length;
  const details = [
    ...(error ? [error] : listed.map(describeChange)),
    ...(more > 0 && !error ? [`${more} more`] : []),
    ...outcomes.map((outcome) => OUTCOMES[outcome]),
    ...notes.map(({ message }) => message),
  ];
  const word = dryRun && state === 'done' ? 'would do' : state;
  return printable(`${word.padEnd(9)} ${name}${details.length ? `: ${details.join('; ')}` : ''}`);
}

/** A line for each model and one for the whole, or all of it as JSON. The exit code is 1 unless every model went well. */
export function reportBatch(batch: Finished, json = false): void {
  const { counts, dryRun, results, ignored } = batch;
  if (counts.failed || counts.cancelled) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(batch, null, 2));
  for (const result of results) console.log(describeResult(result, dryRun));
  if (ignored.length) console.log(printable(`Columns that were not read: ${ignored.join(', ')}`));
  const sums = [
    `${counts.done} ${dryRun ? 'would change' : 'done'}`,
    `${counts.unchanged} unchanged`,
    `${counts.failed} ${dryRun ? 'would fail' : 'failed'}`,
    ...(counts.cancelled ? [`${counts.cancelled} cancelled`] : []),
  ];
  console.log(`${dryRun ? 'Dry run: ' : ''}${sums.join(', ')}`);
}
