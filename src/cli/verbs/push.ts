import { readdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { MAX_BATCH_MODELS, startBatch } from '../../contracts/api/batches';
import { listPushed } from '../../contracts/api/push';
import { baseName } from '../../contracts/files';
import { fileMessages } from '../../contracts/messages';
import { importOptionsOf } from '../import-flags';
import { UsageError } from '../usage-error';
import { compare, type Step } from '../push/compare';
import { readFolder } from '../push/folder';
import { sendModel, type Destination } from '../push/send-model';
import { CONNECTION_FLAGS, CONNECTION_USAGE, Remote } from '../remote/client';
import { describeResult, followBatch } from '../remote/follow-batch';
import { importFile } from '../remote/import-catalogue';
import { Progress } from '../remote/progress';
import { printable } from '../table';

export const usage = `plinth push <folder> [--draft] [--dry-run] [--collection NAME] [--unit m|cm|mm|in|ft] [--up y|z]
    ${CONNECTION_USAGE}`;

const CONCURRENCY = 3;

type Tally = Record<Step['is'] | 'published' | 'failed', number>;

const lineOf = (word: string, text: string): string => printable(`${word.padEnd(9)} ${text}`);

/** A cause that starts with the file's name gets the whole path in its place. */
function failureOf(path: string, { message }: Error): string {
  const name = `${baseName(path)}: `;
  return `${path}: ${message.startsWith(name) ? message.slice(name.length) : message}`;
}

/** Goes on after a model fails. Returns the ids of the models that are now up to date on the server. */
async function sendAll(destination: Destination, steps: Step[], tally: Tally): Promise<Set<string>> {
  const progress = new Progress();
  const waiting = steps.values();
  const arrived = new Set<string>();
  const overall = progress.add('Uploading');
  let finished = 0;
  async function work(): Promise<void> {
    for (const step of waiting) {
      const bar = progress.add(step.model.name, { detail: true });
      try {
        const { id, warnings } = await sendModel(destination, step, bar);
        arrived.add(id);
        tally[step.is]++;
        if (step.is !== 'unchanged') progress.log(lineOf(step.is, step.model.path));
        for (const warning of warnings) progress.log(lineOf('', `Warning: ${warning}`));
      } catch (error) {
        tally.failed++;
        progress.log(lineOf('failed', failureOf(step.model.path, error as Error)));
      }
      bar.remove();
      overall.show(++finished / steps.length, `${finished}/${steps.length}`);
    }
  }
  await Promise.all(Array.from({ length: CONCURRENCY }, work));
  progress.stop();
  return arrived;
}

/** The folder's `catalogue.csv` gives the models their details, before they are published. */
async function applyCatalogue(
  { remote, collection }: Destination,
  root: string,
  republish: boolean,
  tally: Tally,
): Promise<void> {
  const name = (await readdir(root)).find((each) => /^catalog(ue)?\.csv$/i.test(each));
  if (!name) return;
  const { results, counts } = await importFile(remote, join(root, name), { collection, republish });
  for (const result of results) if (result.state !== 'unchanged') console.log(describeResult(result));
  tally.failed += counts.failed + counts.cancelled;
  tally.published += results.filter(({ outcomes }) => outcomes.includes('published')).length;
}

async function publishAll(remote: Remote, ids: string[], tally: Tally): Promise<void> {
  const macro = { format: 1 as const, name: 'plinth push', steps: [{ command: 'publishing.publish' }] };
  for (let at = 0; at < ids.length; at += MAX_BATCH_MODELS) {
    const batch = await remote.call(startBatch, { body: { macro, models: ids.slice(at, at + MAX_BATCH_MODELS) } });
    const { results, counts } = await followBatch(remote, batch, 'Publishing');
    for (const result of results)
      console.log(result.state === 'done' ? lineOf('published', result.name) : describeResult(result));
    tally.published += counts.done;
    tally.failed += counts.failed + counts.cancelled;
  }
}

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...CONNECTION_FLAGS, collection: text, unit: text, up: text, draft: flag, 'dry-run': flag },
  });
  if (positionals.length !== 1) throw new UsageError('push needs one folder');
  const root = resolve(positionals[0]!);
  const options = importOptionsOf(values);
  const remote = await Remote.connect(values);
  const destination = { remote, options, collection: (values.collection ?? basename(root)).normalize() };
  const { models, notices, failures } = await readFolder(root, options);
  if (!models.length && !failures.length)
    throw new Error(`${root}: there is no model in this folder. ${fileMessages.formats().message}.`);

  const pushed = async () =>
    (await remote.call(listPushed, { ...remote.company, query: { collection: destination.collection } })).items;
  const { steps, gone } = compare(models, await pushed());
  const tally: Tally = { new: 0, changed: 0, moved: 0, unchanged: 0, published: 0, failed: failures.length };
  for (const notice of notices) console.log(printable(notice));
  for (const failure of failures) console.log(lineOf('failed', failure));
  for (const { path } of gone) console.log(lineOf('gone', `${path}: its model stays in the library`));

  if (values['dry-run']) {
    for (const { is, model, known } of steps) {
      tally[is]++;
      if (!values.draft && (is === 'changed' || !known?.published)) tally.published++;
      if (is !== 'unchanged') console.log(lineOf(is, model.path));
    }
  } else {
    const arrived = await sendAll(destination, steps, tally);
    await applyCatalogue(destination, root, !values.draft, tally).catch(({ message }: Error) => {
      tally.failed++;
      console.log(lineOf('failed', `The catalogue: ${message}`));
    });
    const due = (await pushed()).filter(
      ({ modelId, published }) => !published && arrived.has(modelId) && !values.draft,
    );
    await publishAll(
      remote,
      due.map(({ modelId }) => modelId),
      tally,
    );
  }
  const sums = Object.entries(tally).flatMap(([word, count]) => (count || word !== 'moved' ? `${count} ${word}` : []));
  console.log(`${values['dry-run'] ? 'Dry run: ' : ''}${sums.join(', ')}`);
  if (tally.failed) process.exitCode = 1;
}
