import { relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { UsageError } from '../usage-error';

const text = { type: 'string' } as const;
const FLAGS: Record<string, string[]> = { new: ['from'], build: [], dev: ['port', 'data'] };

export const usage = [
  'plinth plugin new NAME [--from starter|care-label]',
  'plinth plugin build [FOLDER]',
  'plinth plugin dev [FOLDER] [--port N] [--data DIR]',
].join('\n');

export async function run(args: string[]): Promise<void> {
  const options = { from: text, port: text, data: text };
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [verb, name, ...more] = positionals;
  if (!verb || !Object.hasOwn(FLAGS, verb))
    throw new UsageError(verb ? `There is no "plinth plugin ${verb}".` : 'Say "new", "build" or "dev".');
  if (more.length) throw new UsageError(`Unexpected argument: ${more[0]}`);
  const stray = Object.keys(values).find((flag) => !FLAGS[verb]!.includes(flag));
  if (stray) throw new UsageError(`"plinth plugin ${verb}" has no --${stray}.`);
  const folder = resolve(name ?? '.');

  if (verb === 'new') {
    if (!name) throw new UsageError('Give the plugin a name, such as my-plugin.');
    await (await import('../plugin/scaffold')).scaffold(folder, values.from);
    const next = [`cd ${relative('.', folder) || '.'}`, 'npm install', 'npm test', 'npm run dev'];
    console.log(
      `Created ${folder}. Its README says how to load it. Next:\n\n${next.map((step) => `  ${step}`).join('\n')}`,
    );
  } else if (verb === 'build') {
    const files = await (await import('../plugin/build')).buildPlugin(folder);
    for (const [path, code] of files) console.log(`${path}  ${(Buffer.byteLength(code) / 1000).toFixed(1)} kB`);
  } else await (await import('../plugin/dev')).develop(folder, values);
}
