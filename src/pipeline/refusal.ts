import { baseName } from '../contracts/files';
import { fromStored, MessageError, type Message } from '../contracts/message';

/** The input is at fault, not Plinth. The message is for the user: the file's name, the cause, and what to do. */
export class Refusal extends MessageError {
  // TRANSITION: all of this class's body goes.
  constructor(detail: Message);
  constructor(path: string, cause: string);
  constructor(detail: Message | string, cause?: string) {
    super(fromStored(typeof detail === 'string' ? `${baseName(detail)}: ${cause}` : detail));
  }

  static of(message: string): Refusal {
    return new Refusal(fromStored(message));
  }

  static damaged(path: string, how: string): Refusal {
    return new Refusal(path, `the file is damaged: ${how}. Export it again.`);
  }

  static cutShort(path: string): Refusal {
    return new Refusal(path, 'the file is cut short. Download or export it again.');
  }
}

/** A fault of the machine or the installation, such as a file that cannot be opened. It says nothing about the input. */
export function isSystemError(error: unknown): boolean {
  const { syscall, code } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall !== undefined || /MODULE_NOT_FOUND|^ERR_(DLOPEN_FAILED|MEMORY_ALLOCATION_FAILED)$/.test(String(code));
}
