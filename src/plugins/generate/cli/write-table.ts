// Makes the products of a spreadsheet, and says how it was read.
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { UsageError } from '../../../cli/usage-error';
import { folderNames } from '../../../cli/write-model';
import { NO_MAPPING, type Mapping } from '../../../contracts/mapping';
import { fold } from '../../../contracts/text';
import { Refusal } from '../../../pipeline/refusal';
import { formatSize } from '../contract/dimensions';
import { definedFields, type Options } from '../contract/generation';
import { readPhotoTable, type PhotoTable, type TableDefaults } from '../contract/table/photo-table';
import { read, writeProduct } from './write-product';

export type Request = Partial<Options> & { kind: 'rug' | 'wall-art' };

/** The answers under the keys that the table has for what they name. */
function keyed<T>(
  flag: string,
  answers: Record<string, T>,
  known: { key: string; names: string[] }[],
): Record<string, T> {
  return Object.fromEntries(
    Object.entries(answers).map(([typed, answer]) => {
      const found = known.find(({ names }) => names.some((name) => fold(name) === fold(typed)));
      if (!found) throw new UsageError(`--${flag} names "${typed}", which the table does not have`);
      return [found.key, answer];
    }),
  );
}

/** The columns decide which values there are, and those decide the products. */
async function readAnswered(typed: Mapping, readWith: (mapping: Mapping) => Promise<PhotoTable>): Promise<PhotoTable> {
  let mapping = NO_MAPPING;
  let table = await readWith(mapping);
  const answer = async (part: keyof Mapping, flag: string, known: Parameters<typeof keyed>[2]): Promise<void> => {
    if (!Object.keys(typed[part]).length) return;
    mapping = { ...mapping, [part]: keyed(flag, typed[part], known) };
    table = await readWith(mapping);
  };
  await answer(
    'columns',
    'column',
    table.columns.map(({ key, header }) => ({ key, names: [header] })),
  );
  await answer(
    'values',
    'value',
    table.values.map(({ key, value }) => ({ key, names: [value] })),
  );
  await answer(
    'photos',
    'photo',
    table.products.map(({ key, name, skus }) => ({ key, names: [name, ...skus] })),
  );
  return table;
}

function printReading({ columns, unused, values, warnings }: PhotoTable): void {
  const lists = {
    Columns: columns.flatMap(({ header, meaning }) => (meaning ? `"${header}" as ${meaning}` : [])),
    'Not used': unused.map((header) => `"${header}"`),
    Kinds: values.map(({ value, meaning = 'unknown (give --value)' }) => `"${value}" as ${meaning}`),
  };
  for (const [title, list] of Object.entries(lists)) if (list.length) console.log(`${title}: ${list.join(', ')}`);
  for (const { message } of warnings) console.log(`Warning: ${message}`);
}

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}

/** Photos are looked for in the table's folder and below. A failed product does not stop the rest. Without `out`, it only lists. */
export async function writeTable(path: string, request: Request, defaults: TableDefaults, out?: string): Promise<void> {
  const bytes = await read(path);
  const folder = dirname(path);
  const files = await readdir(folder, { recursive: true });
  const table = await readAnswered({ ...NO_MAPPING, ...defaults.mapping }, (mapping) =>
    readPhotoTable(bytes, files, { ...defaults, mapping, kind: request.kind }),
  );
  printReading(table);
  if (table.problem) throw new Refusal(table.problem);

  const folders = folderNames(table.products.map(({ name }) => name));
  const doubtful: string[] = [];
  for (const [at, { name, skus, photo, candidates, recipe, faults, photoFault }] of table.products.entries()) {
    for (const { row, message } of faults.concat(photoFault ?? [])) fail(`Row ${row}: ${message}`);
    if (!photo) for (const each of candidates) fail(`  --photo "${skus[0] ?? name}=${each}"`);
    if (!recipe || !photo) continue;
    const listed = recipe.sizes.map(
      ({ size, sku, photo: own }) => `${formatSize(size)}${sku ? ` (${sku})` : ''}${own ? ` from ${own}` : ''}`,
    );
    console.log(`${name}: ${recipe.kind} from ${photo}, ${listed.join(', ')}`);
    if (recipe.kind === 'furniture') console.log('  Skipped: furniture needs a server with a provider.');
    else if (out) {
      const sizes = recipe.sizes.map((size) => ({ ...size, photo: size.photo && join(folder, size.photo) }));
      await writeProduct(
        join(folder, photo),
        { ...request, ...definedFields(recipe), sizes },
        join(out, folders[at]!),
      ).then(
        (isInDoubt) => isInDoubt && doubtful.push(name),
        ({ message }: Error) => fail(message),
      );
    }
  }
  if (doubtful.length) console.log(`In doubt: ${doubtful.join('; ')}`);
}
