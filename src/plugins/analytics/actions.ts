import { z } from 'zod';
import { daySchema, MAX_DAYS } from './contract/endpoints';
import { lengthOf, type Period } from './contract/days';
import { COMMANDS, defineAction, type Condition, type Resolve } from '../../core';
import { hasScope, I18N } from '../../services';
import { saveFile } from '../../workbench/kit';
import { ANALYTICS, arRate, COLUMNS, type Analytics } from './analytics';
import { PRESET_NAMES } from './periods';

const when = [hasScope('modelR')];
const hasReport: Condition = (get) => get(ANALYTICS).report !== undefined || 'analytics.notLoaded';

/** The translation key of what is wrong with a period, and the field at fault. */
export function faultOf(period: Period): { field: keyof Period; key: string } | undefined {
  const field = (['dateFrom', 'dateTo'] as const).find((name) => !daySchema.safeParse(period[name]).success);
  if (field) return { field, key: 'analytics.noDate' };
  if (period.dateFrom > period.dateTo) return { field: 'dateTo', key: 'analytics.backwards' };
  return lengthOf(period) > MAX_DAYS ? { field: 'dateFrom', key: 'analytics.tooLong' } : undefined;
}

async function choose(get: Resolve, change: Parameters<Analytics['choose']>[0]): Promise<void> {
  await Promise.all([get(ANALYTICS).choose(change), get(COMMANDS).execute('panel.open', { panel: 'analytics' })]);
}

export const setPeriod = defineAction({
  id: 'analytics.setPeriod',
  args: z.object({ dateFrom: daySchema, dateTo: daySchema }),
  when,
  run(range, get) {
    const fault = faultOf(range);
    if (fault) throw get(I18N).error(fault.key);
    return choose(get, { range });
  },
});

export const setPreset = defineAction({
  id: 'analytics.setPreset',
  args: z.object({ preset: z.enum(PRESET_NAMES) }),
  when,
  run: ({ preset }, get) => choose(get, { range: preset }),
});

export const compare = defineAction({
  id: 'analytics.compare',
  args: z.object({ compare: z.boolean() }),
  when,
  run: (args, get) => choose(get, args),
});

export const refresh = defineAction({ id: 'analytics.refresh', when, run: (_, get) => get(ANALYTICS).refresh() });

export const toggleDays = defineAction({
  id: 'analytics.toggleDays',
  when: [hasReport],
  run: (_, get) => get(ANALYTICS).show({ daysAsTable: !get(ANALYTICS).daysAsTable }),
});

/** The largest first. Sorting by the same column again reverses the order. */
export const sort = defineAction({
  id: 'analytics.sort',
  args: z.object({ column: z.enum(COLUMNS) }),
  when: [hasReport],
  run({ column }, get) {
    const { table } = get(ANALYTICS);
    get(ANALYTICS).show({ table: { column, ascending: column === table.column && !table.ascending, page: 0 } });
  },
});

const turnPage = (id: string, step: number) =>
  defineAction({
    id,
    hidden: true,
    when: [
      (get) => {
        const { table, pages } = get(ANALYTICS);
        return (table.page + step >= 0 && table.page + step < pages) || 'analytics.noPage';
      },
    ],
    run(_, get) {
      const { table } = get(ANALYTICS);
      get(ANALYTICS).show({ table: { ...table, page: table.page + step } });
    },
  });
export const nextPage = turnPage('analytics.nextPage', 1);
export const previousPage = turnPage('analytics.previousPage', -1);

export const toggleModel = defineAction({
  id: 'analytics.toggleModel',
  args: z.object({ model: z.uuid() }),
  hidden: true,
  when: [hasReport],
  run({ model }, get) {
    const analytics = get(ANALYTICS);
    return analytics.expanded === model ? analytics.show({ expanded: undefined }) : analytics.expand(model);
  },
});

export const exportCsv = defineAction({
  id: 'analytics.export',
  args: z.object({ table: z.enum(['models', 'days']) }),
  when: [hasReport],
  async run({ table }, get) {
    const { report, rows } = get(ANALYTICS);
    const { t } = get(I18N);
    const { period, days } = report!;
    const heads = COLUMNS.map((column) => t(`analytics.field.column.${column}`));
    const cells = (count: number, arCount: number, added: number): (number | undefined)[] => {
      const rate = arRate({ count, arCount });
      return [count, arCount, added, rate && Number(rate.toFixed(4))];
    };
    const lines =
      table === 'models'
        ? [
            [t('analytics.model'), t('analytics.modelId'), ...heads],
            ...rows.map((row) => [
              row.name ?? t('analytics.removed'),
              row.modelId,
              ...cells(row.count, row.arCount, row.addedToCollection),
            ]),
          ]
        : [
            [t('analytics.day'), ...heads],
            ...days.map((day) => [day.day, ...cells(day.views, day.arViews, day.addedToCollection)]),
          ];
    const { writeCsv } = await import('./csv');
    const csv = new Blob([writeCsv(lines)], { type: 'text/csv;charset=utf-8' });
    saveFile(csv, `plinth-${table}-${period.dateFrom}-${period.dateTo}.csv`);
  },
});
