import { parseArgs } from 'node:util';
import { encodingOf, UNITS } from '../../../../cli/import-flags';
import { oneOf, UsageError } from '../../../../cli/usage-error';
import { extensionOf } from '../../../../contracts/files';
import { issueMessage } from '../../../../contracts/issues';
import { Refusal } from '../../../../pipeline/refusal';
import { cornersSchema, parseCorners, type Corners } from '../../contract/corners';
import { parseSize } from '../../contract/dimensions';
import { BACKGROUNDS, FRAME_CHOICES, MAX_SIZES, ORIENTATIONS, SHAPES, STYLES, TURNS } from '../../contract/generation';
import { mappingOf } from '../mapping-flags';
import { writeProduct } from '../write-product';
import { writeTable, type Request } from '../write-table';

export const usage = [
  'plinth generate rug|wall-art PHOTO --size "160x230 cm"... --out DIR [--unit m|cm|mm|in|ft] [--turn 90|180|270]',
  `  [--corners "x,y x,y x,y x,y"] [--background ${BACKGROUNDS.join('|')}]`,
  `  rug: [--shape ${SHAPES.join('|')}]`,
  `  wall-art: [--style ${STYLES.join('|')}] [--frame ${FRAME_CHOICES.join('|')}] [--no-mat] [--orientation ${ORIENTATIONS.join('|')}]`,
  'plinth generate rug|wall-art TABLE.xlsx|TABLE.csv --out DIR [--dry-run] [--encoding NAME] [the options above, for rows that name none]',
  '  [--column "HEADER=MEANING"]... [--value "CATEGORY=KIND"]... [--photo "SKU=FILE"]...',
].join('\n');

const OWN_FLAGS = { rug: ['shape'], 'wall-art': ['style', 'frame', 'no-mat', 'orientation'] };
const TABLE_FLAGS = ['dry-run', 'column', 'value', 'photo'];

function cornersOf(text?: string): Corners | undefined {
  if (text === undefined) return undefined;
  const corners = parseCorners(text);
  if (!corners)
    throw new UsageError(
      `--corners takes four points in quotes, like "0.1,0.2 0.9,0.2 0.9,0.8 0.1,0.8", and "${text}" is not that`,
    );
  const { error } = cornersSchema.safeParse(corners);
  if (error) throw new Refusal(issueMessage(error.issues[0]!));
  return corners;
}

export async function run(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const texts = { type: 'string', multiple: true } as const;
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      size: texts,
      column: texts,
      value: texts,
      photo: texts,
      corners: text,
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
    frame: oneOf('frame', values.frame, FRAME_CHOICES),
    orientation: oneOf('orientation', values.orientation, ORIENTATIONS),
    mat: !values['no-mat'],
  };
  if (path && ['xlsx', 'csv', 'tsv', 'txt'].includes(extensionOf(path))) {
    if (written.length || !(out || dry))
      throw new UsageError('A table needs --out or --dry-run, and holds its own sizes');
    if (values.corners !== undefined) throw new UsageError('--corners is for one photo, not for a table');
    return writeTable(
      path,
      request,
      { unit, encoding: encodingOf(values), mapping: mappingOf(values) },
      dry ? undefined : out,
    );
  }

  if (!path || !written.length || !out) throw new UsageError('generate needs a photo, --size and --out');
  const misplaced = TABLE_FLAGS.find((name) => name in values);
  if (misplaced) throw new UsageError(`--${misplaced} is for a table`);
  if (written.length > MAX_SIZES) throw new UsageError(`A product has ${MAX_SIZES} sizes at most`);
  const sizes = written.map((each) => {
    const reading = parseSize(each, unit);
    if (reading.problem) throw new Refusal(reading.problem);
    return reading;
  });
  await writeProduct(path, { ...request, sizes, corners: cornersOf(values.corners) }, out);
}
