import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, launchBrowser, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { setUpPluginFolder } from '../support/outside-plugins';
import { inherited } from '../support/plinth-process';
import { BIN, startServer } from '../support/server';

const folder = setUpPluginFolder();

/** As many editors do: another file takes its place. */
function save(path, change) {
  const file = join(folder.root, 'wash', path);
  renameSync(folder.write('draft', change(readFileSync(file, 'utf8'))), file);
}

it('builds on change, restarts the server, reloads the open workbench, and outlives a faulty build', async () => {
  await folder.plinth('plugin', 'new', 'wash', '--from', 'care-label');
  // It leaves a free port, and a data folder with an account.
  const server = await startServer({}, { embedded: true });
  onTestFinished(() => server.remove());
  const owner = await shopOwner(server);
  await server.stop();
  const dev = spawn(
    process.execPath,
    [BIN, 'plugin', 'dev', '--port', new URL(server.url).port, '--data', server.data],
    {
      cwd: join(folder.root, 'wash'),
      env: inherited(),
    },
  );
  onTestFinished(() => void dev.kill());
  let output = '';
  for (const stream of [dev.stdout, dev.stderr]) stream.on('data', (chunk) => (output += chunk));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  await eventually.poll(() => output).toContain('is running');

  const page = await signedInPage(browser, server, owner, '/plugins');
  await eventually(page.getByText('Tell shoppers how to clean')).toBeVisible();

  save('src/locales/en.json', (text) => `${text}}`);
  await eventually.poll(() => output).toContain('The build failed');
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);

  save('src/audit.ts', (code) => code.replace('export default [', "export default [{ ...missing, id: 'wash.too' }, "));
  save('src/locales/en.json', (text) => text.slice(0, -1).replace('how to clean', 'how to wash'));
  await eventually(page.getByRole('listitem').filter({ hasText: 'how to wash' })).toContainText('Audit rules 3');

  dev.kill();
  await once(dev, 'exit');
  await expect(fetch(`${server.url}/healthz`)).rejects.toThrow('fetch failed');
});
