// Plain JavaScript that old versions of Node can run, and with no package, since it runs before any install.

/**
 * Ends the process unless this Node is one that Plinth runs on.
 * @param {string} range `engines.node` of package.json, such as `>=26.15`.
 */
export function checkNode(range) {
  const found = process.versions.node;
  const least = range.replace('>=', '');
  if (found.localeCompare(least, 'en', { numeric: true }) >= 0) return;
  console.error(`Plinth does not run on Node ${found}. It needs Node ${least} or newer. Get it at https://nodejs.org.`);
  process.exit(1);
}
