import { columnsOf, type PluginColumn } from '../../../../contracts/column-cells';
import { headerKey } from '../../../../contracts/table';
import type { PluginModels } from '../../../../server/platform/plugins/plugins';
import { HEADER_NAMES } from './sheet';

const TAKEN = Object.entries(HEADER_NAMES).flat(2).map(headerKey);

/** A header that another column has too is followed by the field's full name, so that no cell goes to the wrong one. */
export function pluginColumnsOf({ columns }: Pick<PluginModels, 'columns'>): PluginColumn[] {
  const all = columns.flatMap((each) => columnsOf(each.plugin, each));
  return all.map((column) => {
    const others = all.filter((other) => other !== column).flatMap(({ headers }) => headers.map(headerKey));
    const isOwn = (header: string): boolean => !['', ...TAKEN, ...others].includes(headerKey(header));
    const full = `${column.title} (${column.slice.key}.${column.field})`;
    return {
      ...column,
      title: isOwn(column.title) ? column.title : full,
      headers: [...column.headers.filter(isOwn), full],
    };
  });
}
