import { afterAll, onTestFinished } from 'vitest';
import { eventually, execute, signedInPage } from './browser';
import { shopOwner } from './client';
import { boxGlb } from './models';
import { expectNoFaults } from './page';
import { exposeServices } from './page-services';

/** Undoes what a test may leave behind. Saving lets the next model open without a question. */
async function reset(page) {
  await page.unrouteAll();
  await page.mouse.move(0, 0);
  await execute(page, 'model.save', { quiet: true });
  await execute(page, 'layout.reset');
  await page.evaluate(() => {
    const messages = window.service('messages');
    for (const { id } of messages.snackbars) messages.dismiss(id);
    document.activeElement.blur();
  });
  await eventually(page.locator('[role=dialog], [role=alertdialog], [role=menu]')).toHaveCount(0);
}

/**
 * One editor page for all tests of a file, because loading the workbench and compiling its shaders takes seconds.
 * Each call of the returned function opens a newly uploaded model in the default layout, with `panel` in front.
 *
 * A test must close its dialogs and menus. One that changes a preference (the language, the keymap, the grid) or
 * reloads the page uses `shops.openEditor` instead.
 */
export function setUpSharedEditor(shops, pageOptions = {}) {
  let shared;
  async function discard() {
    await shared?.page.context().close();
    shared = undefined;
  }
  afterAll(discard);

  return async function openEditor({ files = undefined, panel = undefined } = {}) {
    const owner = shared?.owner ?? (await shopOwner(shops.server));
    const { id } = await owner.upload(files ?? { 'Crate.glb': await boxGlb() });
    const path = `/editor/glb/${id}/0/false`;
    const page = shared?.page ?? (await signedInPage(shops.browser, shops.server, owner, path, pageOptions));
    const previousId = shared?.id;
    shared = { owner, page, id };
    onTestFinished(async ({ task }) => {
      if (task.result.state === 'fail') return discard();
      try {
        await reset(page);
        expectNoFaults(page);
      } catch (error) {
        await discard();
        throw error;
      }
    });

    if (previousId) {
      await execute(page, 'model.open', { model: id });
      await owner.api('DELETE', `/model/${previousId}/ALL`);
    } else {
      await page.evaluate(exposeServices);
    }
    await execute(page, 'model.inspect');
    if (panel) await execute(page, 'panel.open', { panel });
    return { owner, id, path, page };
  };
}
