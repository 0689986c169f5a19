import { action, makeObservable, observableRef, reaction } from 'mobx';
import { getBatch, isUnderWay, listBatches, type Batch, type CatalogueColumns, type ResultState } from './contract';
import type { EndpointResult } from '../../contracts/api/endpoint';
import type { Mapping } from '../../contracts/mapping';
import { token, type Disposable } from '../../core';
import type { Queries, Query, Session } from '../../services';
import type { Recipe } from './recipe';

export const HISTORY_PATH = '/batches';
export const PAGE = 50;
const POLL_MS = 700;

export interface ResultsView {
  is: 'results';
  id: string;
  only?: ResultState;
  offset: number;
}

export type View = { is: 'compose' } | { is: 'import' } | ResultsView;
export type Results = EndpointResult<typeof getBatch>;

export interface SheetRequest {
  file: File;
  encoding?: string;
  republish?: boolean;
  overwrite?: boolean;
  mapping?: Pick<Mapping, 'columns'>;
}

/** A file that is being imported. */
export interface ImportedSheet extends CatalogueColumns {
  request: SheetRequest;
  /** Its dry run, once that has started. */
  batch?: string;
  /** The mapping has changed since that dry run. */
  isStale?: boolean;
}

/** The company's batches, and the dialog that is open. */
export class Batches implements Disposable {
  view: View | undefined = undefined;
  /** Every page reads it, so it is polled only while a batch is under way. */
  readonly latest: Query<{ items: Batch[] }>;
  /** Of the batch in the dialog. */
  results: Query<Results> | undefined = undefined;
  /** Kept while its dialogs are open, so that it can be read again with another mapping. */
  sheet: ImportedSheet | undefined = undefined;
  /** The file whose check is awaited. */
  checking: SheetRequest | undefined = undefined;
  /** The dialog starts with these choices, so that the user can change one thing and try again. */
  lastDryRun: Recipe = {};
  /** The ids of the batches whose end has not been reported yet. */
  private readonly running = new Set<string>();
  private readonly reactions: (() => void)[];

  constructor(
    private readonly queries: Queries,
    session: Session,
    private readonly onEnd: (batch: Batch) => void,
  ) {
    makeObservable(this, {
      view: observableRef,
      results: observableRef,
      sheet: observableRef,
      show: action,
      setSheet: action,
    });
    this.latest = queries.watch(listBatches, () => session.company && { params: session.company }, {
      poll: (data) => (this.running.size || data?.items.some(isUnderWay) ? POLL_MS : false),
    });
    this.reactions = [
      reaction(
        () => this.latest.data?.items,
        (all = []) => this.reportEnded(all),
      ),
      // The dialog may see the end first. Fetch the list at once, so that the library is current when it closes.
      reaction(
        () => this.results?.data,
        (batch) => batch && !isUnderWay(batch) && this.running.has(batch.id) && queries.invalidate(listBatches),
      ),
    ];
  }

  show(view: View | undefined): void {
    const same = view?.is === 'results' && this.view?.is === 'results' && view.id === this.view.id;
    this.view = view;
    if (!view) this.checking = undefined;
    if (view?.is !== 'results' || view.id !== this.sheet?.batch) this.sheet = undefined;
    if (!same) this.results = view?.is === 'results' ? this.watchResults(view.id) : undefined;
  }

  setSheet(sheet: ImportedSheet | undefined): void {
    this.sheet = sheet;
  }

  /** Shows a batch that was just started. */
  async follow({ id, dryRun }: Batch, recipe = this.lastDryRun): Promise<void> {
    this.lastDryRun = dryRun ? recipe : {};
    this.running.add(id);
    this.show({ is: 'results', id, offset: 0 });
    await this.refresh();
  }

  refresh(): Promise<void> {
    return this.queries.invalidate(listBatches, getBatch);
  }

  dispose(): void {
    for (const stop of this.reactions) stop();
  }

  /** Each batch gets a query of its own, so that `keepPrevious` never shows another batch's results. */
  private watchResults(uuid: string): Query<Results> {
    const input = () => {
      const { view } = this;
      if (view?.is !== 'results' || view.id !== uuid) return undefined;
      return { params: { uuid }, query: { state: view.only, offset: view.offset, limit: PAGE } };
    };
    return this.queries.watch(getBatch, input, {
      poll: (batch) => (batch && isUnderWay(batch) ? POLL_MS : undefined),
      keepPrevious: true,
    });
  }

  private reportEnded(all: Batch[]): void {
    for (const batch of all) {
      if (isUnderWay(batch)) this.running.add(batch.id);
      else if (this.running.delete(batch.id)) this.onEnd(batch);
    }
    for (const id of this.running) if (!all.some((batch) => batch.id === id)) this.running.delete(id);
  }
}

export const BATCHES = token<Batches>('batch.batches');
