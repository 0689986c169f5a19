/** Runs an outside plugin's code. A failure goes to the console and to `onFailure`, and the result is then undefined. */
export async function guard<T>(name: string, run: () => T, onFailure?: () => void): Promise<Awaited<T> | undefined> {
  try {
    return await run();
  } catch (error) {
    console.error(`The Plinth plugin "${name}" failed`, error);
    onFailure?.();
    return undefined;
  }
}
