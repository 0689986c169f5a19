import { action, makeObservable, observable } from 'mobx';
import type { Model } from '../../contracts/model';

/** The selected models. One that leaves the list is no longer acted on. */
export class Selection {
  private readonly ids = observable.set<string>();
  /** Where a range starts: the last model that was selected on its own. */
  private anchor?: string;
  private range: string[] = [];

  constructor(private readonly listed: () => Model[]) {
    makeObservable(this, { replace: action, set: action, extendTo: action });
  }

  get models(): Model[] {
    return this.listed().filter(({ id }) => this.ids.has(id));
  }

  has(id: string): boolean {
    return this.ids.has(id);
  }

  replace(ids: string[]): void {
    this.ids.replace(ids);
    this.anchor = undefined;
    this.range = [];
  }

  set(id: string, chosen: boolean): void {
    if (chosen) this.ids.add(id);
    else this.ids.delete(id);
    this.anchor = chosen ? id : undefined;
    this.range = [];
  }

  /** Selects everything from the anchor to this model, replacing the previous range. */
  extendTo(id: string, start = id): void {
    const ids = this.listed().map((model) => model.id);
    if (!this.anchor || !ids.includes(this.anchor)) this.anchor = start;
    const ends = [ids.indexOf(this.anchor), ids.indexOf(id)];
    if (ends.includes(-1)) return;
    for (const each of this.range) this.ids.delete(each);
    this.range = ids.slice(Math.min(...ends), Math.max(...ends) + 1);
    for (const each of this.range) this.ids.add(each);
  }
}
