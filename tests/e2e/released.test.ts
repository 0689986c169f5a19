import { readdirSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, execute, launchBrowser, settingsOf, signedInPage } from '../support/browser';
import { closeAfterTest } from '../support/page';
import { pluginsOfRelease, RELEASES, unpackRelease } from '../support/released';
import { startServer } from '../support/server';

it.each(readdirSync(RELEASES).filter((name) => name.endsWith('.zip')))(
  'edits a model of %s with the plugins that it built',
  async (zip) => {
    let facts;
    const prepare = ({ PLINTH_DATA }) => void (facts = unpackRelease(zip, 'data', PLINTH_DATA));
    const [server, browser] = await Promise.all([
      startServer(pluginsOfRelease(zip), { prepare, embedded: true }),
      launchBrowser(),
    ]);
    onTestFinished(() => Promise.all([server.remove(), browser.close()]));
    const options = { viewport: { width: 1000, height: 500 }, reducedMotion: 'reduce' };
    const page = closeAfterTest(await signedInPage(browser, server, facts, `/editor/glb/${facts.id}/0/false`, options));
    await execute(page, 'model.inspect');

    await execute(page, 'panel.open', { panel: 'tape' });
    await eventually(page.getByRole('tabpanel', { name: 'Tape' })).toContainText('10 cm');
    await execute(page, 'panel.open', { panel: 'starter.credit' });
    await eventually(page.getByRole('textbox', { name: 'Credit' })).toHaveValue('Çağ Works');
    await execute(page, 'starter.set', { credit: 'Another' });
    await execute(page, 'model.save');
    expect(await settingsOf(page)).toMatchObject({ credit: 'Another', fov: 30 });
  },
);
