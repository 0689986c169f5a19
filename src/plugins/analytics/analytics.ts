import { action, computed, makeObservable, observableRef } from 'mobx';
import {
  FIRST_DAY,
  searchCount,
  searchModelBreakdown,
  searchModelViewCount,
  searchSiteCount,
  searchSourceTypeCount,
  searchViewCountPerDay,
  type Figures,
  type Totals,
} from '../../contracts/api/analytics';
import type { EndpointResult } from '../../contracts/api/endpoint';
import type { Period } from '../../contracts/days';
import { messageOf, token } from '../../core';
import type { Api, Session } from '../../services';
import { periodBefore, periodOf, type Preset } from './periods';

export const ROWS_PER_PAGE = 20;
export const COLUMNS = ['count', 'arCount', 'addedToCollection', 'arRate'] as const;
export type Column = (typeof COLUMNS)[number];

export type Day = EndpointResult<typeof searchViewCountPerDay>[number];
export type ModelFigures = EndpointResult<typeof searchModelViewCount>[number];
export type Breakdown = EndpointResult<typeof searchModelBreakdown>;

export interface Report {
  period: Period;
  totals: Totals;
  days: Day[];
  models: ModelFigures[];
  sources: EndpointResult<typeof searchSourceTypeCount>;
  sites: EndpointResult<typeof searchSiteCount>;
  /** The period before, when it is compared with. */
  before?: Pick<Report, 'period' | 'totals' | 'days' | 'models'>;
}

/** AR views for each 3D view. There is none without a view. */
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
  report: Report | undefined = undefined;
  failure: string | undefined = undefined;
  table = { page: 0, column: 'count' as Column, ascending: false };
  daysAsTable = false;
  /** The row that is open. */
  opened: { modelId: string; breakdown?: Breakdown } | undefined = undefined;
  private readonly timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  private latest?: object;

  constructor(
    private readonly api: Api,
    private readonly session: Session,
  ) {
    makeObservable(this, {
      choices: observableRef,
      report: observableRef,
      failure: observableRef,
      table: observableRef,
      daysAsTable: observableRef,
      opened: observableRef,
      rows: computed,
      show: action,
    });
  }

  get period(): Period {
    const { range } = this.choices;
    return typeof range === 'string' ? periodOf(range) : range;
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

  show(change: Partial<Pick<Analytics, 'choices' | 'report' | 'failure' | 'table' | 'daysAsTable' | 'opened'>>): void {
    Object.assign(this, change);
  }

  choose(change: Partial<Choices>): Promise<void> {
    this.show({ choices: { ...this.choices, ...change }, report: undefined, table: { ...this.table, page: 0 } });
    return this.load();
  }

  /** Leaves the figures on screen until the new ones are here. */
  async load(): Promise<void> {
    const request = (this.latest = {});
    this.show({ failure: undefined });
    const outcome = await this.fetch().then(
      (report) => ({ report, opened: undefined }),
      (error: unknown) => ({ failure: messageOf(error) }),
    );
    if (this.latest === request) this.show(outcome);
  }

  async open(modelId: string): Promise<void> {
    const opened = { modelId };
    this.show({ opened });
    const query = this.queryFor(this.report?.period ?? this.period);
    let breakdown: Breakdown | undefined;
    try {
      breakdown = await this.api.call(searchModelBreakdown, { params: { uuid: modelId }, query });
    } finally {
      if (this.opened === opened) this.show({ opened: breakdown && { modelId, breakdown } });
    }
  }

  private queryFor(period: Period): Period & { companyId: string; timeZone: string } {
    return { ...period, companyId: this.session.companyId, timeZone: this.timeZone };
  }

  private async fetchComparable(period: Period): Promise<NonNullable<Report['before']>> {
    const query = this.queryFor(period);
    const [totals, days, models] = await Promise.all([
      this.api.call(searchCount, { query }),
      this.api.call(searchViewCountPerDay, { query: { ...query, viewType: 'AR' } }),
      this.api.call(searchModelViewCount, { query }),
    ]);
    return { period, totals, days, models };
  }

  private async fetch(): Promise<Report> {
    const { period } = this;
    const query = this.queryFor(period);
    const earlier = periodBefore(period);
    const [own, sources, sites, before] = await Promise.all([
      this.fetchComparable(period),
      this.api.call(searchSourceTypeCount, { query }),
      this.api.call(searchSiteCount, { query }),
      this.choices.compare && earlier.dateFrom >= FIRST_DAY ? this.fetchComparable(earlier) : undefined,
    ]);
    return { ...own, sources, sites, before };
  }
}

export const ANALYTICS = token<Analytics>('analytics');
