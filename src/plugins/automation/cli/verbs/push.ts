import { createHash } from 'node:crypto';
import { readdir, realpath } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { encodingOf, IMPORT_FLAGS, IMPORT_USAGE, importOptionsOf } from '../../../../cli/import-flags';
import { CONNECTION_FLAGS, CONNECTION_USAGE, Remote, RemoteError } from '../../../../cli/remote/client';
import { Progress } from '../../../../cli/remote/progress';
import { printable } from '../../../../cli/table';
import { UsageError } from '../../../../cli/usage-error';
import { getConfig } from '../../../../contracts/api/account';
import { baseName } from '../../../../contracts/files';
import { describeResult, followBatch, importFile } from '../../../batch/cli/api';
import { MAX_BATCH_MODELS, startBatch } from '../../../batch/contract';
import { listPushed, recordFolder, type Pushed } from '../../contract/push';
import { compare, isSameFolder, wasDeleted, type Step } from '../compare';
import { readFolder } from '../folder';
import { sendModel, type Destination } from '../send-model';

export const usage = `plinth push <folder> [--draft] [--dry-run] [--collection NAME] [--recreate] [--encoding NAME]
  ${IMPORT_USAGE} ${CONNECTION_USAGE}`;

const CONCURRENCY = 3;

type Tally = Record<Step['is'] | 'incomplete' | 'published' | 'failed', number>;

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
        const { id, warnings, isIncomplete } = await sendModel(destination, step, bar);
        arrived.add(id);
        tally[step.is]++;
        if (step.is !== 'unchanged') progress.log(lineOf(step.is, step.model.path));
        if (isIncomplete) {
          tally.incomplete++;
          progress.log(lineOf('incomplete', `${step.model.path}: textures or other files of it are missing`));
        }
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

/** The folder's catalogue gives the models the details that changed in it. Returns the ids of those that it changes. */
async function applyCatalogue(
  { remote, collection }: Destination,
  root: string,
  options: { dryRun?: boolean; encoding?: string; without: string[] },
  tally: Tally,
): Promise<string[]> {
  const [name, other] = (await readdir(root)).filter((each) => /^catalog(ue)?\.(csv|xlsx)$/i.test(each));
  if (!name) return [];
  if (other) throw new Error(`The folder has both ${name} and ${other}. Keep one.`);
  const imported = await importFile(remote, join(root, name), { ...options, collection, onlyChanged: true });
  for (const result of imported.results)
    if (result.state !== 'unchanged' || result.notes.length) console.log(describeResult(result, options.dryRun));
  tally.failed += imported.counts.failed + imported.counts.cancelled;
  return imported.results.flatMap(({ state, modelId }) => (state === 'done' ? modelId! : []));
}

/** `due` have files that were never published, and `detailed` new details. What staff held back or took down stays so. */
async function publishAll(remote: Remote, due: Pushed[], detailed: string[], tally: Tally): Promise<void> {
  const groups = new Map<string, string[]>();
  const add = (id: string, args: object): unknown =>
    groups.get(JSON.stringify(args))?.push(id) ?? groups.set(JSON.stringify(args), [id]);
  for (const { modelId, added } of due)
    add(modelId, { pushed: true, orFirst: true, added: added.length ? added : undefined });
  const others = new Set(detailed);
  for (const { modelId } of due) others.delete(modelId);
  for (const id of others) add(id, { pushed: true });

  for (const [args, ids] of groups) {
    const steps = [{ command: 'publishing.republish', args: JSON.parse(args) as Record<string, unknown> }];
    for (let at = 0; at < ids.length; at += MAX_BATCH_MODELS) {
      const body = {
        macro: { format: 1 as const, name: 'plinth push', steps },
        models: ids.slice(at, at + MAX_BATCH_MODELS),
      };
      const { results, counts } = await followBatch(remote, await remote.call(startBatch, { body }), 'Publishing');
      for (const result of results) {
        const text = [result.name, ...result.notes.map(({ message }) => message)].join(': ');
        if (result.state === 'done') console.log(lineOf('published', text));
        else if (result.error) console.log(describeResult(result));
        else if (result.notes.length) console.log(lineOf('draft', text));
      }
      tally.published += counts.done;
      tally.failed += counts.failed + counts.cancelled;
    }
  }
}

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ...CONNECTION_FLAGS,
      ...IMPORT_FLAGS,
      collection: text,
      encoding: text,
      recreate: flag,
      draft: flag,
      'dry-run': flag,
    },
  });
  if (positionals.length !== 1) throw new UsageError('push needs one folder');
  const root = resolve(positionals[0]!);
  const options = importOptionsOf(values);
  const encoding = encodingOf(values);
  const dryRun = values['dry-run'];
  const remote = await Remote.connect(values);
  const destination = { remote, options, collection: (values.collection ?? basename(root)).normalize() };
  const { formats } = await remote.call(getConfig, {});
  const { models, notices, failures } = await readFolder(root, { formats, maxFileBytes: remote.maxFileBytes }, options);

  const { collection } = destination;
  const pushed = () => remote.call(listPushed, { ...remote.company, query: { collection } });
  const before = await pushed();
  const origin = createHash('sha256')
    .update(await realpath(root))
    .digest('hex');
  if (!values.collection && before.origin !== origin && !isSameFolder(models, before.items))
    throw new Error(
      `Another folder named "${collection}" was pushed before, and this one would replace its models. ` +
        `If it is the same folder, add --collection "${collection}". Otherwise give it a name of its own with --collection.`,
    );
  const { steps: all, gone } = compare(models, before.items);
  const deleted = values.recreate ? [] : all.filter((step) => wasDeleted(step, before.deleted, models));
  const steps = all.filter((step) => !deleted.includes(step));
  const tally: Tally = {
    new: 0,
    changed: 0,
    moved: 0,
    unchanged: 0,
    incomplete: 0,
    published: 0,
    failed: failures.length,
  };
  for (const notice of notices) console.log(printable(notice));
  for (const failure of failures) console.log(lineOf('failed', failure));
  for (const { path } of gone) console.log(lineOf('gone', `${path}: its model stays in the library`));

  for (const { model } of deleted)
    console.log(lineOf('skipped', `${model.path}: its model was deleted. Restore it, or add --recreate.`));
  for (const { model, is, known } of values.draft ? [] : steps)
    if (known?.unpublished && is === 'changed')
      console.log(lineOf('draft', `${model.path}: it was unpublished, and stays so`));

  if (!dryRun && before.origin !== origin)
    await remote.call(recordFolder, { ...remote.company, body: { collection, origin } });
  const arrived = dryRun ? undefined : await sendAll(destination, steps, tally);
  const modelless = [...deleted, ...steps.filter(({ is }) => dryRun && (is === 'new' || is === 'moved'))];
  const without = modelless.flatMap(({ model }) => [model.path, model.name]);
  const detailed = await applyCatalogue(destination, root, { dryRun, encoding, without }, tally).catch(
    (error: Error) => {
      // No row is left if every model is new.
      if (without.length && error instanceof RemoteError && error.code === 'batch.noTargets') return [];
      tally.failed++;
      console.log(lineOf('failed', `The catalogue: ${error.message}`));
      return [] as string[];
    },
  );

  if (!arrived) {
    for (const { is, model, known } of steps) {
      tally[is]++;
      const isDue = is === 'changed' || !known?.published || known.draft || detailed.includes(known.modelId);
      if (is !== 'unchanged') console.log(lineOf(is, model.path));
      if (values.draft || !isDue || known?.unpublished) continue;
      if (known?.othersChanges)
        console.log(lineOf('draft', `${model.path}: it waits with someone's unpublished changes`));
      else tally.published++;
    }
  } else if (!values.draft) {
    const items = (await pushed()).items.filter(({ modelId, unpublished }) => !unpublished && arrived.has(modelId));
    const due = items.filter(({ published }) => !published);
    await publishAll(
      remote,
      due,
      [...detailed, ...items.flatMap(({ modelId, draft }) => (draft ? modelId : []))],
      tally,
    );
  }
  const sums = Object.entries(tally).flatMap(([word, count]) =>
    count || !['moved', 'incomplete'].includes(word) ? `${count} ${word}` : [],
  );
  console.log(`${dryRun ? 'Dry run: ' : ''}${sums.join(', ')}`);
  if (tally.failed) process.exitCode = 1;
}
