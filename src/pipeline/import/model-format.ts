import type { Document } from '@gltf-transform/core';
import type { Format } from '../../contracts/formats';

export interface ModelFile {
  name: string;
  bytes: Uint8Array;
  /** A file of the upload that this one refers to, found as textures are. One that is missing is reported to the user. */
  open(reference: string): Promise<Uint8Array | undefined>;
  /** Tells the user what was left out or approximated. */
  warn(text: string): void;
}

export interface ReadModel {
  /** In the file's own unit and axes. */
  document: Document;
  /** Leave out what the file does not state. Plinth then guesses it, and asks the user. */
  metresPerUnit?: number;
  up?: 'y' | 'z';
}

/** A format that a plugin adds. */
export interface ModelFormat extends Format {
  /** An error that it throws refuses the file, and its message is shown as the cause. */
  read(file: ModelFile): ReadModel | Promise<ReadModel>;
}

export function defineModelFormat(format: ModelFormat): ModelFormat {
  return format;
}
