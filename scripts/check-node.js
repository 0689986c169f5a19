// Plain JavaScript that old versions of Node can run, and with no package, since it runs before any install.

/** @param {string} version */
const numbersOf = (version) => (version.match(/\d+/g) || []).map(Number);

/**
 * @param {string} version
 * @param {string} clause `^20.19.0` or `>=24.0.0`.
 */
function satisfies(version, clause) {
  const [major = 0, minor = 0] = numbersOf(version);
  const [leastMajor = 0, leastMinor = 0] = numbersOf(clause);
  return major === leastMajor ? minor >= leastMinor : major > leastMajor && clause.startsWith('>=');
}

/** @param {string} clause */
function inWords(clause) {
  const [major, minor] = numbersOf(clause);
  const least = minor ? `${major}.${minor}` : major;
  return clause.startsWith('>=') ? `${least} or newer` : `${least} or a later ${major}`;
}

/**
 * Ends the process unless this Node is one that Plinth runs on.
 * @param {string} range `engines.node` of package.json.
 */
export function checkNode(range) {
  const found = process.versions.node;
  const clauses = range.split('||').map((clause) => clause.trim());
  if (clauses.some((clause) => satisfies(found, clause))) return;
  console.error(
    `Plinth does not run on Node ${found}. It needs Node ${clauses.map(inWords).join(', or ')}. Get one at https://nodejs.org.`,
  );
  process.exit(1);
}
