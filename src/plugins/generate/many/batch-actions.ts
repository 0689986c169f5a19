import { z } from 'zod';
import { importOptionsSchema } from '../../../contracts/conversion';
import { mappingSchema, mergeMappings } from '../../../contracts/mapping';
import { KINDS } from '../contract/generation';
import { baseName, extensionOf } from '../../../contracts/files';
import { encodingSchema } from '../../../contracts/text';
import { defineAction, type Resolve } from '../../../core';
import { I18N, MAPPINGS, MESSAGES, type ChosenFile } from '../../../services';
import { NAVIGATION, pickFiles, saveFile } from '../../../workbench/kit';
import { ACCEPT_PHOTOS } from '../actions';
import { BATCH, TABLE_FORMATS } from './batch';
import { itemAt, rowCommands, rowSchema, when } from './row-actions';

export const BATCH_PATH = '/createPage/bulk';
const ACCEPT_BATCH = [...TABLE_FORMATS.map((format) => `.${format}`), ACCEPT_PHOTOS].join();

const TEMPLATE = [
  'name,photo,kind,size,sku,product url,shape,style,frame,mat',
  'Kilim,kilim.jpg,rug,160 x 230 cm,KIL-160,https://shop.example/kilim,,,,',
  'Kilim,kilim.jpg,rug,200 x 290 cm,KIL-200,,,,,',
  'Jute circle,jute.png,rug,Ø 120 cm,JUT-120,,round,,,',
  'Dunes,dunes.jpg,wall art,24 x 36 in,DUN-24,,,framed,oak,yes',
];

async function takeFiles(files: ChosenFile[], get: Resolve): Promise<void> {
  if (!files.length) return;
  const heic = files.find(({ path }) => /^hei[cf]$/.test(extensionOf(path)));
  if (heic) get(MESSAGES).show('warning', get(I18N).t('generate.notPhoto', { name: baseName(heic.path) }));
  if (get(NAVIGATION).visit?.pathname !== BATCH_PATH) await get(NAVIGATION).go(BATCH_PATH);
  await get(BATCH).take(files, get(MAPPINGS));
}

export const chooseBatch = defineAction({
  id: 'generate.chooseBatch',
  args: z.object({ folder: z.boolean().optional() }),
  when,
  run: async ({ folder }, get) => takeFiles(await pickFiles({ accept: ACCEPT_BATCH, folder }), get),
});

export const takeBatch = defineAction({
  id: 'generate.takeBatch',
  hidden: true,
  when,
  run: (_, get) => takeFiles(get(BATCH).chosen.splice(0), get),
});

/** `kind` and `unit` are for the rows that name none. Null clears one. */
export const setBatch = defineAction({
  id: 'generate.setBatch',
  args: z.object({
    kind: z.enum(KINDS).nullish(),
    unit: importOptionsSchema.shape.unit.nullable(),
    publish: z.boolean().optional(),
    encoding: encodingSchema.optional(),
  }),
  hidden: true,
  when,
  async run({ kind, unit, publish, encoding }, get) {
    const batch = get(BATCH);
    if (publish !== undefined) batch.set({ publish });
    if (kind !== undefined) batch.set({ kind: kind ?? undefined });
    if (unit !== undefined) batch.set({ unit: unit ?? undefined });
    if (encoding) batch.set({ encoding });
    if (kind !== undefined || unit !== undefined || encoding) await batch.read();
  },
});

/** Says what columns and kinds mean, and which photo is a product's. */
export const mapTable = defineAction({
  id: 'generate.mapTable',
  args: mappingSchema,
  hidden: true,
  when,
  run(change, get) {
    const batch = get(BATCH);
    batch.set({ mapping: mergeMappings(batch.state.mapping, change) });
    return batch.read();
  },
});

/** With `row`, only the product that starts in that row. */
export const startBatch = defineAction({
  id: 'generate.startBatch',
  args: z.object({ row: rowSchema.optional() }),
  when: [...when, (get) => (get(BATCH).waiting.length > 0 && !get(BATCH).state.reading) || 'generate.nothing'],
  async run({ row }, get) {
    const batch = get(BATCH);
    const items = row ? [itemAt(get, row)] : batch.waiting;
    get(MAPPINGS).remember('photos', batch.state.mapping).catch(get(MESSAGES).showError);
    return { models: await batch.run(items) };
  },
});

/** Stops placing orders or, when none is being placed, clears the list. What is ordered is still made. */
export const cancelBatch = defineAction({
  id: 'generate.cancelBatch',
  when: [(get) => Boolean(get(BATCH).state.table ?? get(BATCH).state.photos.size) || 'generate.nothing'],
  run: (_, get) => (get(BATCH).state.running ? get(BATCH).state.running?.abort() : get(BATCH).clear()),
});

export const template = defineAction({
  id: 'generate.template',
  // The byte order mark tells Excel that it is UTF-8.
  run: () => saveFile(new Blob([`\uFEFF${TEMPLATE.join('\r\n')}\r\n`], { type: 'text/csv' }), 'products.csv'),
});

export const manyCommands = [
  chooseBatch,
  takeBatch,
  setBatch,
  mapTable,
  startBatch,
  cancelBatch,
  template,
  ...rowCommands,
];
