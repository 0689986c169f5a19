import { baseName } from '../contracts/files';

/** The input is at fault, not Plinth. The message is for the user: the file's name, the cause, and what to do. */
export class Refusal extends Error {
  constructor(path: string, cause: string) {
    super(`${baseName(path)}: ${cause}`);
  }

  /** For a message that names its file already. */
  static of(message: string): Refusal {
    return Object.assign(new Refusal('', ''), { message });
  }

  static damaged(path: string, how: string): Refusal {
    return new Refusal(path, `the file is damaged: ${how}. Export it again.`);
  }

  static cutShort(path: string): Refusal {
    return new Refusal(path, 'the file is cut short. Download or export it again.');
  }
}
