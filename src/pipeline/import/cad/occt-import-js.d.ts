declare module 'occt-import-js' {
  /** Linear light. */
  type Colour = [number, number, number];

  export interface OcctMesh {
    name: string;
    color?: Colour;
    /** Each face's triangles. A face that could not be meshed has `last` before `first`. */
    brep_faces: { first: number; last: number; color: Colour | null }[];
    attributes: { position: { array: number[] }; normal?: { array: number[] } };
    index: { array: number[] };
  }

  export interface OcctNode {
    name: string;
    meshes: number[];
    children: OcctNode[];
  }

  export interface Occt {
    ReadFile(
      format: 'step' | 'iges',
      content: Uint8Array,
      settings: { linearDeflection: number; angularDeflection: number },
    ): { success: false } | { success: true; root: OcctNode; meshes: OcctMesh[] };
  }

  export default function load(settings: {
    print(line: string): void;
    printErr(line: string): void;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => object): object;
  }): Promise<Occt>;
}
