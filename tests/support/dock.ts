/** For each stack of tabs in the dock, its panels' ids joined by spaces. */
export const tabStacks = (page) =>
  page
    .locator('.lm_tabs')
    .evaluateAll((all) => all.map(({ children }) => [...children].map(({ dataset }) => dataset.panel).join(' ')));

export const focusedPanel = (page) => page.evaluate(() => document.activeElement.closest('.dock-panel')?.dataset.panel);
export const boxOfPanel = (page, id) => page.locator(`#panel-${id}`).boundingBox();
