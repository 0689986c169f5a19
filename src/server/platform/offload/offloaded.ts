import type { PluginModels } from '../plugins/plugins';

export interface OffloadContext {
  /** The server's plugins, loaded when first asked for. */
  plugins(): Promise<PluginModels>;
}

/**
 * A function that takes too long for the thread that serves requests. It sees no database, files or settings, and its
 * input and output are copied as by `structuredClone`.
 */
export interface Offloaded<Input = never, Output = unknown> {
  name: string;
  load(): Promise<(input: Input, context: OffloadContext) => Output | Promise<Output>>;
  /** Whether this input costs so little that it runs in place, and waits for no process. */
  isLight?(input: Input): boolean;
}

/** For the exports of a feature's `*-offload.ts`, where the offload process finds them by name. */
export function defineOffloaded<Input, Output>(offloaded: Offloaded<Input, Output>): Offloaded<Input, Output> {
  return offloaded;
}
