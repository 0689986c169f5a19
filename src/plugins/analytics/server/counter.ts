import { sql } from 'kysely';
import type { Database } from '../../../server/platform/database/connect';
import { logFailure } from '../../../server/platform/monitoring/log';
import type { ViewerEvent } from '../contract/events';
import { quarterOf, SPANS } from './spans';
import type { EventCount } from './tables';

const FLUSH_MS = 1000;
const ROWS_PER_STATEMENT = 500;
/** A sender chooses the site's name. Past this many in a quarter hour, a company's new ones count as unknown. */
const MAX_SITES = 100;
const COLUMNS = { view: 'views', ar: 'ar_views', collection: 'collections' } as const;

type Counts = Map<string, EventCount>;

function addTo(counts: Counts, row: EventCount): void {
  const key = `${row.company_id} ${row.series} ${row.span} ${row.start} ${row.label}`;
  const known = counts.get(key);
  if (!known) return void counts.set(key, row);
  known.views += row.views;
  known.ar_views += row.ar_views;
  known.collections += row.collections;
}

/** Adds events up in memory, and writes the sums within a second. */
export class EventCounter {
  private pending: Counts = new Map();
  private sites = { quarter: 0, byCompany: new Map<string, Set<string>>() };
  private writing = Promise.resolve();
  private timer?: NodeJS.Timeout;

  constructor(private readonly database: Database) {}

  count(companyId: string, event: ViewerEvent, time: number): void {
    const start = quarterOf(time);
    const labels = [
      ['source', event.source],
      ['site', this.admitSite(companyId, event.site, start)],
      ['model', event.model],
      [event.model, `${event.variant}/${event.device}`],
    ] as const;
    for (const [series, label] of labels) {
      const row = { company_id: companyId, series, span: 1, start, label, views: 0, ar_views: 0, collections: 0 };
      row[COLUMNS[event.type]] = 1;
      addTo(this.pending, row);
    }
    this.flushSoon();
  }

  /** Resolves once everything counted so far is stored. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const written = this.writing.then(() => this.write());
    this.writing = written.catch(() => {});
    return written;
  }

  private flushSoon(): void {
    this.timer ??= setTimeout(
      () => void this.flush().catch(logFailure('View events wait to be stored')),
      FLUSH_MS,
    ).unref();
  }

  private admitSite(companyId: string, site: string, quarter: number): string {
    if (this.sites.quarter !== quarter) this.sites = { quarter, byCompany: new Map() };
    const seen = this.sites.byCompany.getOrInsert(companyId, new Set());
    if (seen.size < MAX_SITES) seen.add(site);
    return seen.has(site) ? site : '';
  }

  private async write(): Promise<void> {
    if (!this.pending.size) return;
    const quarters = [...this.pending.values()];
    this.pending = new Map();
    const counts: Counts = new Map();
    for (const row of quarters)
      for (const span of SPANS) addTo(counts, { ...row, span, start: row.start - (row.start % span) });
    // Sorted, so that two servers cannot deadlock.
    const rows = [...counts.keys()].toSorted().map((key) => counts.get(key)!);
    try {
      await this.database.transaction().execute(async (transaction) => {
        for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT)
          await store(transaction, rows.slice(at, at + ROWS_PER_STATEMENT));
      });
    } catch (error) {
      // One company that has been deleted would otherwise fail every later write.
      const deleted = await this.deletedCompanies();
      const kept = quarters.filter(({ company_id }) => !deleted.includes(company_id));
      for (const row of kept) addTo(this.pending, row);
      if (kept.length < quarters.length) return this.write();
      this.flushSoon();
      throw error;
    }
  }

  private async deletedCompanies(): Promise<string[]> {
    const deleted = this.database.selectFrom('deleted_companies').select('id').execute();
    return (await deleted.catch(() => [])).map(({ id }) => id);
  }
}

async function store(transaction: Database, rows: EventCount[]): Promise<void> {
  await transaction
    .insertInto('event_counts')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['company_id', 'series', 'span', 'start', 'label']).doUpdateSet({
        views: sql`event_counts.views + excluded.views`,
        ar_views: sql`event_counts.ar_views + excluded.ar_views`,
        collections: sql`event_counts.collections + excluded.collections`,
      }),
    )
    .execute();
}

const counters = new WeakMap<Database, EventCounter>();

/** The counter that the event route and the report routes share. */
export function counterOf(database: Database): EventCounter {
  return counters.getOrInsertComputed(database, () => new EventCounter(database));
}
