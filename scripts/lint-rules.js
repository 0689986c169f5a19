// The lint rules that oxlint lacks. `.oxlintrc.json` loads them.

/** @typedef {{ type: string, expression?: Node, elements?: (Node | null)[] }} Node */
/** @typedef {{ report(problem: { node: Node, message: string }): void }} Context */

/**
 * An array written out in place, also behind a type assertion. One with a spread has to be taken apart.
 * @param {Node | null | undefined} node
 * @returns {boolean}
 */
function isPackedArray(node) {
  if (node?.type === 'TSAsExpression' || node?.type === 'TSSatisfiesExpression') return isPackedArray(node.expression);
  return node?.type === 'ArrayExpression' && !node.elements?.some((element) => element?.type === 'SpreadElement');
}

const noPackedDeclarations = {
  /** @param {Context} context */
  create: (context) => ({
    /** @param {Node & { id: Node, init: Node | null }} node */
    VariableDeclarator(node) {
      if (node.id.type === 'ArrayPattern' && isPackedArray(node.init))
        context.report({ node, message: 'Declare each name in a statement of its own.' });
    },
  }),
};

/** fast-check returns a promise even for a synchronous property, so a test that drops it passes whatever it finds. */
const awaitProperties = {
  /** @param {Context} context */
  create: (context) => ({
    /** @param {Node} node */
    'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]'(node) {
      context.report({ node, message: 'Await this property.' });
    },
  }),
};

export default {
  meta: { name: 'plinth' },
  rules: { 'no-packed-declarations': noPackedDeclarations, 'await-properties': awaitProperties },
};
