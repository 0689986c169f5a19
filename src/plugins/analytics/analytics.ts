import { action, computed, makeObservable, observableRef, observableStruct } from 'mobx';
import { FIRST_DAY, searchModelBreakdown, type Figures } from './contract/endpoints';
import type { EndpointResult } from '../../contracts/api/endpoint';
import type { Period } from './contract/days';
import type { Message } from '../../contracts/message';
import { token } from '../../core';
import type { Queries, Query, Session } from '../../services';
import { periodBefore, periodOf, type Preset } from './periods';
import {
  dataOf,
  NO_POLL,
  REPORT_ENDPOINTS,
  watchComparable,
  watchReport,
  type ComparableQueries,
  type DataOf,
  type ReportQueries,
} from './report-queries';

export const ROWS_PER_PAGE = 20;
export const COLUMNS = ['count', 'arCount', 'addedToCollection', 'arRate'] as const;
export type Column = (typeof COLUMNS)[number];

export type ModelFigures = Report['models'][number];
export type Breakdown = EndpointResult<typeof searchModelBreakdown>;

export interface Report extends DataOf<ReportQueries> {
  period: Period;
  /** The period before, when the user compares with it. */
  before?: DataOf<ComparableQueries> & { period: Period };
}

/** AR views for each 3D view. Undefined when there are no views. */
export const arRate = ({ count, arCount }: Pick<Figures, 'count' | 'arCount'>): number | undefined =>
  count ? arCount / count : undefined;

export const figureOf = (row: Figures, column: Column): number | undefined =>
  column === 'arRate' ? arRate(row) : row[column];

interface Choices {
  /** A preset follows the calendar, also in a tab that stays open overnight. */
  range: Preset | Period;
  compare: boolean;
}

/** The company's figures for a period, and how the table shows them. */
export class Analytics {
  choices: Choices = { range: 'month', compare: false };
  table = { page: 0, column: 'count' as Column, ascending: false };
  daysAsTable = false;
  /** The id of the model whose row is expanded. */
  expanded: string | undefined = undefined;
  readonly breakdown: Query<Breakdown>;
  /** Undefined until the first load, so that a command's condition fetches nothing by reading the report. */
  private requested: { period: Period; compare: boolean } | undefined = undefined;
  private readonly current: ReportQueries;
  private readonly previous: ComparableQueries;

  constructor(
    private readonly queries: Queries,
    session: Session,
  ) {
    makeObservable<Analytics, 'requested'>(this, {
      choices: observableRef,
      table: observableRef,
      daysAsTable: observableRef,
      expanded: observableRef,
      requested: observableStruct,
      report: computed,
      rows: computed,
      show: action,
      choose: action,
      refresh: action,
      load: action,
    });
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    const inputFor = (period?: Period) =>
      period && session.company && { query: { ...period, ...session.company, timeZone } };
    const input = () => inputFor(this.requested?.period);
    this.current = watchReport(queries, input);
    this.previous = watchComparable(queries, () => inputFor(this.comparedPeriod));
    this.breakdown = queries.watch(
      searchModelBreakdown,
      () => (this.expanded ? { ...input()!, params: { uuid: this.expanded } } : undefined),
      NO_POLL,
    );
  }

  get period(): Period {
    const { range } = this.choices;
    return typeof range === 'string' ? periodOf(range) : range;
  }

  /** Undefined until all of its parts have loaded. */
  get report(): Report | undefined {
    const { requested, comparedPeriod } = this;
    const current = dataOf(this.current);
    const previous = dataOf(this.previous);
    if (!requested || !current || (comparedPeriod && !previous)) return undefined;
    return { ...current, period: requested.period, before: comparedPeriod && { ...previous!, period: comparedPeriod } };
  }

  get error(): Message | undefined {
    return this.parts.map(({ error }) => error).find(Boolean);
  }

  /** Every model, in the table's order. */
  get rows(): ModelFigures[] {
    const { column, ascending } = this.table;
    const value = (row: Figures): number => figureOf(row, column) ?? -1;
    return this.report?.models.toSorted((a, b) => (ascending ? value(a) - value(b) : value(b) - value(a))) ?? [];
  }

  get pages(): number {
    return Math.max(1, Math.ceil(this.rows.length / ROWS_PER_PAGE));
  }

  show(change: Partial<Pick<Analytics, 'table' | 'daysAsTable' | 'expanded'>>): void {
    Object.assign(this, change);
  }

  choose(change: Partial<Choices>): Promise<void> {
    this.choices = { ...this.choices, ...change };
    this.show({ table: { ...this.table, page: 0 }, expanded: undefined });
    return this.load();
  }

  /** Resolves once the report has loaded, or `error` says why not. */
  async load(): Promise<void> {
    this.requested = { period: this.period, compare: this.choices.compare };
    await Promise.allSettled(this.parts.map((part) => part.ensure()));
  }

  /** Leaves the figures on screen until the new ones have loaded. */
  async refresh(): Promise<void> {
    await Promise.all([this.queries.invalidate(...REPORT_ENDPOINTS, searchModelBreakdown), this.load()]);
  }

  /** Collapses the row again, and rejects, when its breakdown does not load. */
  async expand(modelId: string): Promise<void> {
    this.show({ expanded: modelId });
    try {
      await this.breakdown.ensure();
    } catch (error) {
      if (this.expanded === modelId) this.show({ expanded: undefined });
      throw error;
    }
  }

  private get comparedPeriod(): Period | undefined {
    const period = this.requested?.compare ? periodBefore(this.requested.period) : undefined;
    return period && period.dateFrom >= FIRST_DAY ? period : undefined;
  }

  private get parts(): Pick<Query<unknown>, 'error' | 'ensure'>[] {
    return [...Object.values(this.current), ...(this.comparedPeriod ? Object.values(this.previous) : [])];
  }
}

export const ANALYTICS = token<Analytics>('analytics');
