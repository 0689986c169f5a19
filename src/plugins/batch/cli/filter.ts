import { UsageError } from '../../../cli/usage-error';
import { filterSchema, type ModelFilter } from '../../../contracts/api/library';
import type { Target } from '../contract';

export const TARGET_FLAGS = {
  filter: { type: 'string', multiple: true },
  model: { type: 'string', multiple: true },
} as const;

const FIELDS: Record<string, keyof ModelFilter> = {
  search: 'searchString',
  searchstring: 'searchString',
  name: 'searchString',
  status: 'status',
  category: 'categories',
  categories: 'categories',
  color: 'color',
  colour: 'color',
  filetype: 'fileType',
  needswork: 'needsWork',
};

/** Reads texts such as `oak status=draft category=Office,Kids`. What stands before the first field is searched for. */
export function parseFilter(texts: string[]): ModelFilter {
  const filter: Partial<Record<keyof ModelFilter, string>> = {};
  for (const text of texts) {
    const [words, ...pairs] = text.split(/(?:^|[\s&]+)([a-z-]+)[=:]/i);
    const terms = ['search', words!, ...pairs];
    for (let at = 0; at < terms.length; at += 2) {
      const name = terms[at]!;
      const value = terms[at + 1]!.trim().replace(/^(["'])(.*)\1$/, '$2');
      const field = Object.entries(FIELDS).find(([known]) => known === name.toLowerCase().replaceAll('-', ''))?.[1];
      if (!field)
        throw new UsageError(
          `--filter has no field "${name}". It has search, status, category, colour, fileType and needsWork.`,
        );
      // An empty variable in a script must not widen the filter.
      if (!/[^\s,]/.test(value) && (at || !pairs.length)) throw new UsageError(`--filter "${text}" lacks a value`);
      if (value) filter[field] = [filter[field] ?? [], value].flat().join(field === 'searchString' ? ' ' : ',');
    }
  }
  const [issue] = filterSchema.safeParse(filter).error?.issues ?? [];
  if (issue) throw new UsageError(`--filter ${String(issue.path[0])}: ${issue.message}`);
  return filter;
}

export function targetOf({ filter, model }: { filter?: string[]; model?: string[] }): Target {
  if (filter && model) throw new UsageError('Give --filter or --model, not both');
  return model ? { models: model } : { filter: parseFilter(filter ?? []) };
}
