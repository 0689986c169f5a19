import type { Release } from '../contracts/release';
import type { Failure, PlinthViewerEvents } from './api';
import type { Files } from './files';
import type { Frame } from './frame';

/** The element's interface for the code that it loads later. */
export interface Host {
  element: HTMLElement;
  frame: Frame;
  release: Release;
  files: Files;
  /** Aborts when the element leaves the page or shows another model. */
  signal: AbortSignal;
  emit<K extends keyof PlinthViewerEvents>(type: K, detail: PlinthViewerEvents[K]): void;
  fail(reason: Failure, cause: unknown): void;
  restart(): void;
}
