/** The files that a model may refer to. Paths have forward slashes. */
export interface FileSet {
  /** Every file that is worth searching when a reference is not exact. */
  list(): Promise<readonly string[]>;
  has(path: string): Promise<boolean>;
  read(path: string): Promise<Uint8Array>;
}

/** A closed set, such as an upload: no reference can reach anything outside it. */
export function listedFiles(readers: ReadonlyMap<string, () => Promise<Uint8Array>>): FileSet {
  return {
    list: async () => [...readers.keys()],
    has: async (path) => readers.has(path),
    read: (path) => readers.get(path)!(),
  };
}
