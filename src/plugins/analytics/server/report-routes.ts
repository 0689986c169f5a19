import type { Api } from '../../../server/domain/access/api';
import { modelMessages } from '../../../server/domain/models/messages';
import { findDocument, modelSummaries } from '../../../server/domain/models/queries';
import { labelsOf } from '../../../server/domain/models/search-text';
import type { Backend } from '../../../server/platform/backend';
import { HttpError } from '../../../server/platform/errors/http-error';
import { addDays, lengthOf } from '../contract/days';
import {
  MAX_DAYS,
  searchCount,
  searchModelBreakdown,
  searchModelViewCount,
  searchSiteCount,
  searchSourceTypeCount,
  searchViewCountPerDay,
  type Figures,
  type PeriodQuery,
  type Totals,
} from '../contract/endpoints';
import type { ViewerEvent } from '../contract/events';
import { analyticsMessages } from '../contract/messages';
import { counterOf } from './counter';
import { periodOf, type ZonedPeriod } from './period';
import { mostViewedFirst, sumsBetween, sumsByLabel, total } from './sums';

const TOP_SITES = 10;

type Labelled = Figures & { label: string };

const asTotals = ({ count, arCount, addedToCollection }: Figures): Totals => ({
  views: count,
  arViews: arCount,
  addedToCollection,
});

/** Sums a model's rows by one part of their `VARIANT/DEVICE` labels. */
function byPart(rows: Labelled[], at: number): Labelled[] {
  const partOf = ({ label }: Labelled): string => label.split('/')[at]!;
  return [...new Set(rows.map(partOf))]
    .map((label) => ({ label, ...total(rows.filter((row) => partOf(row) === label)) }))
    .toSorted(mostViewedFirst);
}

export function reportRoutes(api: Api, { database }: Backend): void {
  /** Stores pending counts first, so that a report includes every event that this server has accepted. */
  async function flushedPeriod(query: PeriodQuery): Promise<ZonedPeriod> {
    const period = periodOf(query);
    await counterOf(database).flush();
    return period;
  }

  async function rowsOf(companyId: string, series: string, query: PeriodQuery): Promise<Labelled[]> {
    return (await sumsByLabel(database, companyId, series, await flushedPeriod(query)).execute()).toSorted(
      mostViewedFirst,
    );
  }

  api(searchCount, async ({ caller, query }) => asTotals(total(await rowsOf(caller.companyId, 'source', query))));

  api(searchSourceTypeCount, async ({ caller, query }) =>
    (await rowsOf(caller.companyId, 'source', query)).map((row) => ({
      ...row,
      source: row.label as ViewerEvent['source'],
    })),
  );

  api(searchSiteCount, async ({ caller, query }) =>
    (await rowsOf(caller.companyId, 'site', query))
      .filter(({ label }) => label)
      .slice(0, TOP_SITES)
      .map((row) => ({ ...row, site: row.label })),
  );

  api(searchViewCountPerDay, async ({ caller, query }) => {
    const period = await flushedPeriod(query);
    const length = lengthOf(period);
    if (length > MAX_DAYS) throw new HttpError(400, analyticsMessages.periodTooLong({ days: length, limit: MAX_DAYS }));
    const days = Array.from({ length }, (_, at) => addDays(period.dateFrom, at));
    const sums = await sumsBetween(database, caller.companyId, [...days.map(period.startOf), period.to]);
    return sums.map((sum, at) => ({
      day: days[at]!,
      count: query.viewType === 'AR' ? sum.arCount : sum.count,
      ...asTotals(sum),
    }));
  });

  api(searchModelViewCount, async ({ caller: { companyId }, query }) => {
    const rows = await database
      .selectFrom(sumsByLabel(database, companyId, 'model', await flushedPeriod(query)).as('sums'))
      .leftJoin(modelSummaries(database, companyId).as('model'), 'model.id', 'sums.label')
      .selectAll('sums')
      .select(['model.name', 'model.deleted_at'])
      .execute();
    return rows.toSorted(mostViewedFirst).map((row) => ({
      ...row,
      modelId: row.label,
      name: row.name ?? undefined,
      deleted: row.name === null || row.deleted_at !== null,
    }));
  });

  api(searchModelBreakdown, async ({ caller: { companyId }, params, query }) => {
    const document = await findDocument(database, { companyId, modelId: params.uuid });
    if (!document) throw new HttpError(404, modelMessages.notFound());
    const labels = labelsOf(document);
    const nameOf = (variant: number): string => labels.find(({ index }) => index === variant)?.name ?? '';
    const rows = await rowsOf(companyId, params.uuid, query);
    return {
      variants: byPart(rows, 0).map((row) => ({ ...row, variant: Number(row.label), name: nameOf(Number(row.label)) })),
      devices: byPart(rows, 1).map((row) => ({ ...row, device: row.label as ViewerEvent['device'] })),
    };
  });
}
