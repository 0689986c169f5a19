// Which model and variant a row is about.
import { foldCase } from '../../../../contracts/letter-case';
import type { Message } from '../../../../contracts/message';
import { fold } from '../../../../contracts/text';
import { InvalidInput } from '../../../../core';
import { readWhole } from './cells';
import type { Entry } from './entries';
import { keyMessages, rowMessages } from './messages';
import type { Sheet } from './sheet';

export type Cells = Sheet['rows'][number]['cells'];
/** A column that can identify a model. */
type Key = keyof typeof keyMessages;

export const pathKey = (path: string): string => fold(path.replaceAll('\\', '/').replace(/^\.?\//, ''));

function indexBy(entries: Entry[], keysOf: (entry: Entry) => string[]): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const entry of entries)
    for (const key of new Set(keysOf(entry))) if (key && !index.get(key)?.push(entry)) index.set(key, [entry]);
  return index;
}

/**
 * Matches by the id, or else the file, the SKU and the name, in that order. `paths` are the pushed files by model.
 * In a `push`, its own models come before their namesakes.
 */
export function modelFinder(entries: Entry[], paths: Map<string, string>, push = false): (cells: Cells) => Entry {
  const byId = indexBy(entries, ({ id }) => [id]);
  const byFile = indexBy(entries, ({ id }) => [pathKey(paths.get(id) ?? '')]);
  const bySku = indexBy(entries, ({ variants }) => variants.map(({ sku }) => foldCase(sku)));
  const byName = indexBy(entries, ({ details }) => [fold(details.name)]);
  const lookUp: Record<Key, (cell: string) => Entry[] | undefined> = {
    id: (cell) => byId.get(cell.toLowerCase()),
    file: (cell) => byFile.get(pathKey(cell)),
    sku: (cell) => bySku.get(foldCase(cell)),
    name(cell) {
      const own = push ? byName.get(fold(cell))?.filter(({ id }) => paths.has(id)) : undefined;
      return own?.length ? own : byName.get(fold(cell));
    },
  };

  return (cells) => {
    const keys: Key[] = cells.id
      ? ['id']
      : cells.file
        ? ['file']
        : (['sku', 'name'] as const).filter((key) => cells[key]);
    const describe = (key: Key): Message => keyMessages[key]({ cell: cells[key] });
    for (const key of keys) {
      const found = lookUp[key](cells[key]) ?? [];
      if (found[1]) throw new InvalidInput(rowMessages.severalModels({ total: found.length, key: describe(key) }));
      if (!found[0]) continue;
      if (key === 'sku' && lookUp.name(cells.name)?.includes(found[0]) === false)
        throw new InvalidInput(
          rowMessages.twoModels({ sku: describe('sku'), model: found[0].details.name, name: describe('name') }),
        );
      return found[0];
    }
    throw new InvalidInput(keys.length ? rowMessages.noModel({ keys: keys.map(describe) }) : rowMessages.noKey());
  };
}

/** Undefined for a row that names no variant. */
export function findVariant({ variants }: Entry, cells: Cells): Entry['variants'][number] | undefined {
  const wanted = readWhole(cells.variantId, rowMessages.notAVariantId);
  if (wanted !== undefined) {
    const variant = variants.find(({ index }) => index === wanted);
    if (!variant) throw new InvalidInput(rowMessages.noVariant({ id: wanted }));
    return variant;
  }
  if (variants.length === 1) return variants[0];
  if (!cells.sku && !cells.variantName) return undefined;
  const [only] = (['sku', 'variantName'] as const)
    .map((field) => variants.filter((variant) => cells[field] && foldCase(variant[field]) === foldCase(cells[field])))
    .filter((found) => found.length === 1);
  if (!only) throw new InvalidInput(rowMessages.whichVariant({ total: variants.length }));
  return only[0];
}
