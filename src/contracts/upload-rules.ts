import type { Format } from './formats';

/** What an upload may hold. */
export interface UploadRules {
  formats: readonly Format[];
  /** For each file, inside a zip too. */
  maxFileBytes: number;
}
