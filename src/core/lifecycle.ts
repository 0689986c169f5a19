export interface Disposable {
  dispose(): void;
}

/** Runs clean-up functions in reverse order. One that throws does not stop the others. */
export class Disposables implements Disposable {
  private readonly cleanUps: (() => void)[] = [];

  add(item: Disposable | (() => void)): void {
    this.cleanUps.push(typeof item === 'function' ? item : () => item.dispose());
  }

  dispose(): void {
    const errors: unknown[] = [];
    for (const cleanUp of this.cleanUps.splice(0).toReversed()) {
      try {
        cleanUp();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length) throw errors[0];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
