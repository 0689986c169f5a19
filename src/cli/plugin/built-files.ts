// Writes the bundler's CommonJS chunks as the definitions that `runPluginModules` runs.
import type { OutputChunk } from 'rolldown';
import { BUILT, FILE_START, NEEDS_THREE } from '../../contracts/outside-plugin';

/** How the bundler writes `import()` in CommonJS, up to the end of its line. */
const DYNAMIC_IMPORT = /Promise\.resolve\(\)(?=\.then\((\(\) => .*))/g;

function definitionOf({ fileName, code, imports, dynamicImports }: OutputChunk, chunks: OutputChunk[]): string {
  const nameOf = (name: string): string =>
    JSON.stringify(chunks.some((chunk) => chunk.fileName === name) ? `./${name}` : name);
  const lazy = dynamicImports.map(nameOf);
  const prepared = code.replace(DYNAMIC_IMPORT, (whole, rest: string) => {
    const required = [...rest.matchAll(/\brequire\(("[^"]+")\)/g)].map(([, name]) => name!);
    const wanted = required.find((name) => lazy.includes(name));
    return wanted ? `require.prepare(${wanted})` : whole;
  });
  return `${nameOf(fileName)}: { needs: [${imports.map(nameOf).join(', ')}], run(module, exports, require) {\n${prepared}\n} }`;
}

const fileOf = (held: OutputChunk[], chunks: OutputChunk[]): string =>
  `${FILE_START}{\n${held.map((chunk) => definitionOf(chunk, chunks)).join(',\n')}\n};\n`;

/** The entry's file holds all that it needs at once. Each other chunk has its own. */
export function browserFiles(chunks: OutputChunk[]): [path: string, code: string][] {
  const atStart = new Set(chunks.filter(({ isEntry }) => isEntry));
  for (const { imports } of atStart)
    for (const chunk of chunks) if (imports.includes(chunk.fileName)) atStart.add(chunk);
  const lazy = chunks.filter((chunk) => !atStart.has(chunk)).map((chunk) => [chunk]);
  return [[...atStart], ...lazy].map((held) => [`${BUILT.browser}/${held[0]!.fileName}`, fileOf(held, chunks)]);
}

export function nodeFile(chunks: OutputChunk[]): string {
  return `const { filename: __filename, dirname: __dirname } = import.meta;\n${fileOf(chunks, chunks)}`;
}

/** A half that declares an effect has that key in its code, however it was written. */
const EFFECT_KEY = /[{,.]effect[:(,}=]/;

/** A function that the engine calls with its own three.js. */
export function viewerFile({ code, imports }: OutputChunk): string {
  const needsThree = imports.includes('three') || EFFECT_KEY.test(code);
  const run = `((module,exports,require)=>{${code}\n})(module,module.exports,()=>three)`;
  return `${needsThree ? NEEDS_THREE : ''}${FILE_START}(three)=>{const module={exports:{}};${run};return module.exports.default};\n`;
}
