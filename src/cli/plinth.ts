#!/usr/bin/env node
// The `plinth` command. Each verb loads on demand, so that `convert` does not pay for the server.

import module from 'node:module';
import { basename, join } from 'node:path';
import { engines } from '../../package.json';
import { checkNode } from '../../scripts/check-node.js';
import { PACKAGE_ROOT } from '../server/platform/package-root';
import { UsageError } from './usage-error';

checkNode(engines.node);

// Jobs inherit it. It lies with the code, since other users could plant code in Node's default, the temporary folder.
module.enableCompileCache((process.env.NODE_COMPILE_CACHE ??= join(PACKAGE_ROOT, 'node_modules/.cache/node')));

interface Verb {
  usage: string;
  run(args: string[]): Promise<void>;
}

const FILES = import.meta.glob<Verb>(['./verbs/*.ts', '../plugins/*/cli/verbs/*.ts']);
const VERBS = new Map(Object.entries(FILES).map(([path, loadVerb]) => [basename(path, '.ts'), loadVerb]));
const ALL = [...VERBS.keys()].toSorted().map((name) => VERBS.get(name)!);

async function usageOf(loaders: (() => Promise<Verb>)[]): Promise<string> {
  const verbs = await Promise.all(loaders.map((loadVerb) => loadVerb()));
  const lines = verbs.flatMap(({ usage }) => usage.split('\n')).map((line) => `  ${line}`);
  return ['Usage:', ...lines, '', 'The manual is in docs/, and at /manual on a running server.'].join('\n');
}

const [verb = '', ...args] = process.argv.slice(2);
const load = VERBS.get(verb);

if (verb === 'help' || [verb, ...args].some((word) => word === '--help' || word === '-h')) {
  console.log(await usageOf(load ? [load] : ALL));
} else if (!load) {
  console.error(await usageOf(ALL));
  process.exitCode = 2;
} else {
  try {
    await (await load()).run(args);
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const isUsageError = error instanceof UsageError || code?.startsWith('ERR_PARSE_ARGS');
    console.error(isUsageError ? `${message}\n\n${await usageOf([load])}` : message);
    process.exit(isUsageError ? 2 : 1);
  }
}
