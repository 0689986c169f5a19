import { baseName } from '../contracts/files';

/** The input is at fault, not Plinth. The message is for the user: the file's name, the cause, and what to do. */
export class Refusal extends Error {
  constructor(path: string, cause: string) {
    super(`${baseName(path)}: ${cause}`);
  }
}
