import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { encodingOf, UNITS } from '../../../../cli/import-flags';
import { oneOf, UsageError } from '../../../../cli/usage-error';
import { folderNames, writeModel } from '../../../../cli/write-model';
import { formatSize, parseSize } from '../../contract/dimensions';
import { baseName, extensionOf } from '../../../../contracts/files';
import {
  BACKGROUNDS,
  definedFields,
  FRAMES,
  MAX_SIZES,
  ORIENTATIONS,
  SHAPES,
  STYLES,
  TURNS,
  type Options,
  type Recipe,
} from '../../contract/generation';
import { plainMessage } from '../../../../contracts/message';
import { conversionOf, generate } from '../../pipeline/generate';
import { Refusal } from '../../../../pipeline/refusal';
import { readPhotoTable, type TableDefaults } from '../../contract/table/photo-table';

export const usage = [
  'plinth generate rug|wall-art PHOTO --size "160x230 cm"... --out DIR [--unit m|cm|mm|in|ft] [--turn 90|180|270]',
  `  rug: [--shape ${SHAPES.join('|')}] [--background ${BACKGROUNDS.join('|')}]`,
  `  wall-art: [--style ${STYLES.join('|')}] [--frame ${FRAMES.join('|')}] [--no-mat] [--orientation ${ORIENTATIONS.join('|')}]`,
  'plinth generate rug|wall-art TABLE.xlsx|TABLE.csv --out DIR [--dry-run] [--encoding NAME] [the options above, for rows that name none]',
].join('\n');

const OWN_FLAGS = { rug: ['shape', 'background'], 'wall-art': ['style', 'frame', 'no-mat', 'orientation'] };
const UNREADABLE: Record<string, string> = { ENOENT: 'there is no such file.', EISDIR: 'it is a folder, not a file.' };

type Request = Partial<Options> & { kind: keyof typeof OWN_FLAGS };

const read = (path: string): Promise<Uint8Array> =>
  readFile(path).catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new Refusal(plainMessage(`${baseName(path)}: ${UNREADABLE[code] ?? message}`));
  });

/** One size goes into `out` itself, and several into a folder each. */
async function writeProduct(photo: string, recipe: Recipe, out: string): Promise<void> {
  const made = await generate({ name: photo, bytes: await read(photo) }, recipe);
  const names = recipe.sizes.map(({ size }) => formatSize(size));
  const folders = folderNames(
    names.map((name) => name.replaceAll(' × ', 'x').replace('Ø', 'round').replaceAll(' ', '-')),
  );
  for (const [at, each] of made.entries()) {
    console.log(`Making ${names[at]}`);
    const folder = made.length > 1 ? join(out, folders[at]!) : out;
    await writeModel({ document: each.document, conversion: conversionOf(each) }, folder, {
      wall: recipe.kind === 'wall-art',
    });
  }
}

/** Photos are looked for in the table's folder and below. A failed product does not stop the rest. Without `out`, it only lists. */
async function writeTable(table: string, request: Request, defaults: TableDefaults, out?: string): Promise<void> {
  const bytes = await read(table);
  const folder = dirname(table);
  const { products, problem } = await readPhotoTable(bytes, await readdir(folder, { recursive: true }), {
    ...defaults,
    kind: request.kind,
  });
  if (problem) throw new Refusal(problem);
  const folders = folderNames(products.map(({ name }) => name));
  const fail = (message: string): void => {
    console.error(message);
    process.exitCode = 1;
  };
  for (const [at, { name, photo, recipe, faults, photoFault }] of products.entries()) {
    for (const { row, message } of faults.concat(photoFault ?? [])) fail(`Row ${row}: ${message}`);
    if (!recipe || !photo) continue;
    const sizes = recipe.sizes.map(({ size, sku }) => `${formatSize(size)}${sku ? ` (${sku})` : ''}`);
    console.log(`${name}: ${recipe.kind} from ${photo}, ${sizes.join(', ')}`);
    if (recipe.kind === 'furniture') console.log('  Skipped: furniture needs a server with a provider.');
    else if (out)
      await writeProduct(join(folder, photo), { ...request, ...definedFields(recipe) }, join(out, folders[at]!)).catch(
        ({ message }: Error) => fail(message),
      );
  }
}

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      size: { ...text, multiple: true },
      out: text,
      unit: text,
      encoding: text,
      turn: text,
      shape: text,
      background: text,
      style: text,
      frame: text,
      orientation: text,
      'no-mat': flag,
      'dry-run': flag,
    },
  });
  const [kind, path, ...others] = positionals;
  const { size: written = [], out, 'dry-run': dry } = values;
  if (kind !== 'rug' && kind !== 'wall-art')
    throw new UsageError('generate makes a rug or wall-art. Furniture needs a server with a provider.');
  if (others.length)
    throw new UsageError(`generate takes one file, and "${others[0]}" is more. Put quotes around a size with spaces.`);
  const stray = OWN_FLAGS[kind === 'rug' ? 'wall-art' : 'rug'].find((name) => name in values);
  if (stray) throw new UsageError(`--${stray} is not for ${kind}`);

  const unit = oneOf('unit', values.unit, UNITS);
  const turn = oneOf('turn', values.turn, TURNS.map(String));
  const request: Request = {
    kind,
    turn: TURNS.find((each) => String(each) === turn),
    shape: oneOf('shape', values.shape, SHAPES),
    background: oneOf('background', values.background, BACKGROUNDS),
    style: oneOf('style', values.style, STYLES),
    frame: oneOf('frame', values.frame, FRAMES),
    orientation: oneOf('orientation', values.orientation, ORIENTATIONS),
    mat: !values['no-mat'],
  };
  if (path && ['xlsx', 'csv', 'tsv', 'txt'].includes(extensionOf(path))) {
    if (written.length || !(out || dry))
      throw new UsageError('A table needs --out or --dry-run, and holds its own sizes');
    return writeTable(path, request, { unit, encoding: encodingOf(values) }, dry ? undefined : out);
  }

  if (!path || !written.length || !out) throw new UsageError('generate needs a photo, --size and --out');
  if (dry) throw new UsageError('--dry-run is for a table');
  if (written.length > MAX_SIZES) throw new UsageError(`A product has ${MAX_SIZES} sizes at most`);
  const sizes = written.map((each) => {
    const reading = parseSize(each, unit);
    if (reading.problem) throw new Refusal(reading.problem);
    return reading;
  });
  await writeProduct(path, { ...request, sizes }, out);
}
