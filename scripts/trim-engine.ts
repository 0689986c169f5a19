// Most of what a shopper waits for is three.js, and a bundler cannot drop a class's unused methods. This does: a
// method stays only if its name is read, or is in a string, in code that stays.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'vite';

/** What three.js reaches for by itself, but never runs for a published model. Calling one throws. */
const LEFT_OUT = [
  // Environments come filtered, and the background is a colour.
  'PMREMGenerator',
  'WebGLCubeRenderTarget',
  'CubeMapGenerator',
  'BackgroundBlurGenerator',
  'WebGLOutput',
  // The viewer fetches and decodes files itself, and import removes cameras and lights.
  'FileLoader.load',
  'ImageBitmapLoader.load',
  'TextureLoader.load',
  'GLTFLoader.load',
  'GLTFParser.loadCamera',
  'GLTFDracoMeshCompressionExtension',
];
/** The same, for what a renderer or a loader always makes. */
const IDLE: Record<string, string> = {
  WebGLShadowMap: 'this.enabled = false; this.type = 1; this.render = () => {};',
  WebGLUniformsGroups: 'this.dispose = () => {};',
  WebGLClipping: 'this.uniform = { value: null }; this.numPlanes = this.numIntersection = 0; this.init = () => false;',
  GLTFLightsExtension: 'this.name = "KHR_lights_punctual";',
  GLTFTextureBasisUExtension: 'this.name = "KHR_texture_basisu";',
  // AR asks for no depth.
  WebXRDepthSensing: 'this.texture = null; this.reset = () => {}; this.getMesh = this.getDepthTexture = () => null;',
};
/** Shaders of materials that glTF lacks, and of features that the stage never turns on. */
const UNUSED_SHADER =
  /^((background|backgroundCube|cube|distance|equirect|linedashed|mesh(lambert|matcap|normal|phong|toon)|shadow|sprite)_(vert|frag)|(shadowmap|shadowmask|lights_(lambert|phong|toon)|gradientmap|lightprobes|alphahash|batching|clipping_planes|fog|logdepthbuf)_\w*(vertex|fragment))$/;
/** A text that is a shader, or a piece of one. Its indentation is of no use to the GPU. */
const GLSL = /\n\t[^]*(\bvec[234]\b|#endif)/;
/** It calls methods of the engine. */
const LOADER = join(import.meta.dirname, '../src/viewer/element.ts');
/** The language calls these without naming them. */
const IMPLICIT = ['toString', 'valueOf', 'then', 'next', 'handleEvent'];

interface Node {
  type: string;
  start: number;
  end: number;
  name?: string;
  value?: unknown;
  kind?: string;
  computed?: boolean;
  [field: string]: unknown;
}
type Edit = [node: Node, replacement: string];

const at = (node: Node | undefined, ...path: (string | number)[]): Node | undefined =>
  path.reduce((from, field) => from?.[field] as Node | undefined, node);

/** The name of a function or class that a top-level statement declares. */
function declaredName(node: Node): string | undefined {
  if (/^(Function|Class)Declaration$/.test(node.type)) return at(node, 'id')?.name;
  const single = node.type === 'VariableDeclaration' && !at(node, 'declarations', 1);
  return single && at(node, 'declarations', 0, 'init')?.type === 'ClassExpression'
    ? at(node, 'declarations', 0, 'id')?.name
    : undefined;
}

/** The name and function of a class's method, or of `this.name = function`. */
function methodOf(node: Node): [name: string | undefined, body: Node | undefined] {
  if (
    node.type === 'MethodDefinition' &&
    node.kind === 'method' &&
    !node.computed &&
    at(node, 'key')?.type === 'Identifier'
  )
    return [at(node, 'key')?.name, at(node, 'value')];
  const left = at(node, 'expression', 'left');
  const right = at(node, 'expression', 'right');
  const assigns =
    node.type === 'ExpressionStatement' && at(left, 'object')?.type === 'ThisExpression' && !left?.computed;
  return assigns && right?.type === 'FunctionExpression' ? [at(left, 'property')?.name, right] : [undefined, undefined];
}

/** `outside` has the words of the other scripts, which may name this one's methods. */
export function trim(code: string, program: Node, outside: string[]): { code: string; missing: string[] } {
  const edits: Edit[] = [];
  const missing = new Set([...LEFT_OUT, ...Object.keys(IDLE)]);
  // A method's name has a dot before it.
  const used = new Set([...IMPLICIT, ...outside].map((name) => `.${name}`));
  const waiting = new Map<string, { node: Node; keep(): void }[]>();
  const queue: (() => void)[] = [];

  function reach(name: string): void {
    used.add(name);
    queue.push(...(waiting.get(name) ?? []).map(({ keep }) => keep));
    waiting.delete(name);
  }

  function keepIfUsed(name: string, node: Node, keep: () => void): void {
    if (used.has(name)) queue.push(keep);
    else waiting.getOrInsert(name, []).push({ node, keep });
  }

  const refusal = (name: string): string => `throw new Error("${name} is left out of the viewer");`;

  function read(node: Node, owner: string): void {
    const [method, body] = methodOf(node);
    if (method && missing.delete(`${owner}.${method}`)) return void edits.push([body!, `() { ${refusal(method)} }`]);
    if (method) return keepIfUsed(`.${method}`, node, () => read(body!, owner));
    const key = node.type === 'Property' && at(node, 'key')?.name;
    if (key && UNUSED_SHADER.test(key)) return void edits.push([node, `${key}: ""`]);
    if (node.type === 'Identifier') reach(node.name!);
    const text = node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
    if (text && GLSL.test(text)) edits.push([node, JSON.stringify(text.replace(/\n\s+/g, '\n'))]);
    else if (text) reach(`.${text}`);
    const named = !node.computed && (node.type === 'MemberExpression' ? 'property' : node.type === 'Property' && 'key');
    if (named) reach(`.${at(node, named)!.name}`);
    for (const [field, value] of Object.entries(node))
      for (const child of field === named ? [] : ([value].flat() as (Node | null)[]))
        if (child?.type) read(child, owner);
  }

  for (const statement of program.body as Node[]) {
    const name = declaredName(statement);
    if (!name) read(statement, '');
    else if (missing.delete(name)) edits.push([statement, `function ${name}() { ${IDLE[name] ?? refusal(name)} }`]);
    else keepIfUsed(name, statement, () => read(statement, name));
  }
  while (queue.length) queue.pop()!();

  // An empty statement, since what goes may be the only one of an `if`.
  for (const { node } of [...waiting.values()].flat()) edits.push([node, ';']);
  let trimmed = '';
  let done = 0;
  for (const [{ start, end }, replacement] of edits.toSorted(([a], [b]) => a.start - b.start)) {
    trimmed += code.slice(done, start) + replacement;
    done = end;
  }
  return { code: trimmed + code.slice(done), missing: [...missing] };
}

export function trimEngine(): Plugin {
  return {
    name: 'plinth:trim-engine',
    applyToEnvironment: ({ name }) => name === 'engine',
    renderChunk(code) {
      const words = readFileSync(LOADER, 'utf8').match(/[\w$]+/g)!;
      const trimmed = trim(code, this.parse(code) as unknown as Node, words);
      if (trimmed.missing.length) this.warn(`three.js no longer has ${trimmed.missing.join(', ')}`);
      return trimmed.code;
    },
  };
}
