// The English texts of the source, read from its syntax.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

/** Calls whose texts are for a shop's staff. */
const EXPLAINS =
  /^(Refusal(\.\w+)?|HttpError|InvalidInput|CsvError|ProviderError|[\w.]*(warnings\.(add|push)|noteLeftOut))$/;

/** A literal's text, with `{}` for each value in it. */
function textOf(node) {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return [node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('{}');
  return undefined;
}

/** `all` has every text, and `explanations` those that are given straight to a refusal or a warning. */
export function textsIn(root) {
  const all = new Set();
  const explanations = new Set();
  for (const path of readdirSync(root, { recursive: true }).filter((name) => /\.tsx?$/.test(name))) {
    const file = ts.createSourceFile(path, readFileSync(join(root, path), 'utf8'), ts.ScriptTarget.Latest);
    const visit = (node) => {
      const text = textOf(node);
      if (text) all.add(text);
      if ((ts.isCallExpression(node) || ts.isNewExpression(node)) && EXPLAINS.test(node.expression.getText(file)))
        for (const said of (node.arguments ?? []).map(textOf)) if (said) explanations.add(said);
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return { all: [...all], explanations: [...explanations] };
}
