/** What each phone does not show as the web viewer does, in plain words. */
export class Losses {
  readonly android = new Set<string>();
  readonly ios = new Set<string>();

  both(loss: string): void {
    this.android.add(loss);
    this.ios.add(loss);
  }
}
