import { action, autorun, makeObservable, observableRef } from 'mobx';
import type { EndpointInput } from '../../contracts/api/endpoint';
import { token, type Disposable } from '../../core';
import type { OpenModel, Queries, Query, Session } from '../../services';
import { listFinishes, type ListedFinish } from './contract/endpoints';
import { findFinishes } from './contract/finish';
import { finishMessages } from './messages';

/** The company's finishes, and which of them the user has ticked. */
export class FinishLibrary implements Disposable {
  readonly query: Query<{ items: ListedFinish[] }>;
  /** Whether the dialog for a new finish is open. */
  adding = false;
  readonly dispose: () => void;
  private ticks: readonly string[] = [];

  constructor(queries: Queries, session: Session, model: OpenModel) {
    const input = (): EndpointInput<typeof listFinishes> | undefined =>
      session.user?.companyId ? { params: { companyId: session.companyId } } : undefined;
    this.query = queries.watch(listFinishes, input);
    // While a model is open, keep the list cached for the palette and for commands, even if the panel is closed.
    const cached = queries.watch(listFinishes, input, { poll: () => false });
    this.dispose = autorun(() => model.scene && cached.data);
    makeObservable<FinishLibrary, 'ticks'>(this, {
      adding: observableRef,
      ticks: observableRef,
      tick: action,
      tickAll: action,
      showDialog: action,
    });
  }

  get items(): ListedFinish[] {
    return this.query.data?.items ?? [];
  }

  get ticked(): ListedFinish[] {
    const { items } = this;
    return this.ticks.flatMap((id) => items.find((finish) => finish.id === id) ?? []);
  }

  /** Finds finishes by id or by name, in the list as the server has it now. */
  async find(wanted: readonly string[]): Promise<ListedFinish[]> {
    const { items } = await this.query.fetch();
    return findFinishes(items, wanted, finishMessages.unknownName);
  }

  tick(id: string): void {
    this.ticks = this.ticks.includes(id) ? this.ticks.filter((other) => other !== id) : [...this.ticks, id];
  }

  tickAll(): void {
    this.ticks = this.ticked.length === this.items.length ? [] : this.items.map(({ id }) => id);
  }

  showDialog(adding: boolean): void {
    this.adding = adding;
  }
}

export const FINISHES = token<FinishLibrary>('finishes.library');
