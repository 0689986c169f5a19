import { relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { UsageError } from '../usage-error';

export const usage = ['plinth plugin new NAME', 'plinth plugin build [FOLDER]'].join('\n');

export async function run(args: string[]): Promise<void> {
  const [verb, name, ...more] = parseArgs({ args, allowPositionals: true }).positionals;
  if (more.length) throw new UsageError(`Unexpected argument: ${more[0]}`);
  const folder = resolve(name ?? '.');

  if (verb === 'new') {
    if (!name) throw new UsageError('Give the plugin a name, such as my-plugin.');
    await (await import('../plugin/scaffold')).scaffold(folder);
    const next = [`cd ${relative('.', folder) || '.'}`, 'npm install', 'npm test', 'npm run build'];
    console.log(
      `Created ${folder}. Its README says how to load it. Next:\n\n${next.map((step) => `  ${step}`).join('\n')}`,
    );
  } else if (verb === 'build') {
    const files = await (await import('../plugin/build')).buildPlugin(folder);
    for (const [path, code] of files) console.log(`${path}  ${(Buffer.byteLength(code) / 1000).toFixed(1)} kB`);
  } else throw new UsageError(verb ? `There is no "plinth plugin ${verb}".` : 'Say "new" or "build".');
}
