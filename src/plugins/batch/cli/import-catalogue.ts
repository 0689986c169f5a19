import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Remote } from '../../../cli/remote/client';
import type { EndpointInput } from '../../../contracts/api/endpoint';
import { printable } from '../../../cli/table';
import { fileTooBig } from '../../../contracts/files';
import { MessageError } from '../../../contracts/message';
import { importCatalogue, MAX_CATALOGUE_BYTES } from '../contract';
import { followBatch, type Finished } from './follow-batch';

export async function importFile(
  remote: Remote,
  path: string,
  options: Omit<EndpointInput<typeof importCatalogue>['body'], 'name' | 'content'>,
): Promise<Finished> {
  const { size } = await stat(path).catch(() => Promise.reject(new Error(`${path}: there is no such file.`)));
  if (size > MAX_CATALOGUE_BYTES) throw new MessageError(fileTooBig(path, size, MAX_CATALOGUE_BYTES));
  const body = { name: basename(path).slice(-100), content: await readFile(path, 'base64'), ...options };
  const started = await remote.call(importCatalogue, { ...remote.company, body });
  for (const { header, meaning, guessed } of started.columns)
    if (guessed) console.error(printable(`The column "${header}" is read as ${meaning}.`));
  return followBatch(remote, started, body.name);
}
