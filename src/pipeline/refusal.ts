import { exportAdvice, exportAdviceAmong } from '../contracts/closed-formats';
import { acceptedFormats, baseName } from '../contracts/files';
import type { Format } from '../contracts/formats';
import { MessageError, type Message } from '../contracts/message';
import { joined } from '../contracts/messages';
import { refusalMessages } from './messages';

/** The input is at fault, not Plinth. The message is for the user: the file's name, the cause, and what to do. */
export class Refusal extends MessageError {}

export const damagedFile = (path: string, cause: Message): Refusal =>
  new Refusal(refusalMessages.damaged({ file: baseName(path), cause }));

export const truncatedFile = (path: string): Refusal => new Refusal(refusalMessages.cutShort({ file: baseName(path) }));

export const unsupportedFile = (path: string, formats: readonly Format[]): Refusal =>
  new Refusal(
    exportAdvice(path) ?? refusalMessages.unsupported({ file: baseName(path), formats: acceptedFormats(formats) }),
  );

/** How to export what is there, or else which formats are read. */
function whatToSend(held: readonly string[], formats: readonly Format[]): Message {
  const advice = exportAdviceAmong(held);
  return advice.length ? joined.sentences({ messages: advice }) : acceptedFormats(formats);
}

export const zipWithoutModel = (path: string, held: readonly string[], formats: readonly Format[]): Refusal =>
  new Refusal(refusalMessages.noModelInZip({ file: baseName(path), formats: whatToSend(held, formats) }));

export const folderWithoutModel = (path: string, held: readonly string[], formats: readonly Format[]): Refusal =>
  new Refusal(refusalMessages.noModelInFolder({ folder: baseName(path), formats: whatToSend(held, formats) }));

/** A fault of the machine or the installation, such as a file that cannot be opened. It says nothing about the input. */
export function isSystemError(error: unknown): boolean {
  const { syscall, code } = (error ?? {}) as NodeJS.ErrnoException;
  return syscall !== undefined || /MODULE_NOT_FOUND|^ERR_(DLOPEN_FAILED|MEMORY_ALLOCATION_FAILED)$/.test(String(code));
}
