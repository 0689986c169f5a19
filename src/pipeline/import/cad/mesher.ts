// Open CASCADE turns exact surfaces into triangles. It is asked for nothing else: its own reading of an assembly
// copies every instance, and loses their colours, transparency and visibility.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import load, { type Occt, type OcctMesh, type OcctNode } from 'occt-import-js';
import type { Source } from '../source';
import { cadMessages } from './messages';

/** How far a triangle may lie from its surface, as a share of the body's size, and how far it may turn, in radians. */
const FINENESS = [
  { linearDeflection: 0.0005, angularDeflection: 0.5 },
  { linearDeflection: 0.003, angularDeflection: 1 },
];
/** A model that passes this is meshed again more coarsely, since its user cannot choose. */
const MAX_FINE_TRIANGLES = 2_000_000;

class TooFine extends Error {}

let code: Promise<WebAssembly.Module> | undefined;

/** Each model gets fresh memory, but the code is compiled once. */
async function start(): Promise<Occt> {
  code ??= readFile(createRequire(import.meta.url).resolve('occt-import-js/dist/occt-import-js.wasm')).then((bytes) =>
    WebAssembly.compile(bytes),
  );
  const compiled = await code;
  return load({
    print() {},
    printErr() {},
    instantiateWasm: (imports, done) => done(new WebAssembly.Instance(compiled, imports)),
  });
}

export class Mesher {
  private library?: Occt;
  private level = 0;
  private triangles = 0;

  /** Runs `work` finely, and again coarsely if it counts too many triangles. */
  static async run<T>(source: Source, work: (mesher: Mesher) => Promise<T>): Promise<T> {
    const mesher = new Mesher();
    try {
      return await work(mesher);
    } catch (error) {
      if (!(error instanceof TooFine)) throw error;
      source.warn(cadMessages.coarser());
      mesher.level++;
      mesher.triangles = 0;
      return work(mesher);
    }
  }

  /** Adds triangles that the model will draw. Returns all of them so far. */
  count(triangles: number): number {
    this.triangles += triangles;
    if (!this.level && this.triangles > MAX_FINE_TRIANGLES) throw new TooFine();
    return this.triangles;
  }

  /** The meshes of each shape by its name, in millimetres. Undefined if the library fails. */
  async mesh(format: 'step' | 'iges', text: string): Promise<Map<string, OcctMesh[]> | undefined> {
    const library = (this.library ??= await start());
    let result: ReturnType<Occt['ReadFile']>;
    try {
      result = library.ReadFile(format, Buffer.from(text, 'latin1'), FINENESS[this.level]!);
    } catch {
      // Its memory is in no known state.
      this.library = undefined;
      return undefined;
    }
    if (!result.success) return undefined;
    const { root, meshes } = result;
    const within = (node: OcctNode): OcctMesh[] => [
      ...node.meshes.map((at) => meshes[at]!),
      ...node.children.flatMap(within),
    ];
    const shapes = Map.groupBy(root.children, ({ name }) => name.trim());
    return new Map(shapes.entries().map(([name, nodes]) => [name, nodes.flatMap(within)]));
  }
}
