import { z } from 'zod';
import {
  createPreview,
  listReleases,
  releaseFilesSchema,
  rollBackModel,
  unpublishModel,
  type ReleaseSummary,
} from '../../contracts/api/publishing';
import { extensionOf } from '../../contracts/files';
import { canEdit, defineAction, type Choice, type Condition, type Resolve } from '../../core';
import { API, Handled, I18N, MESSAGES, OPEN_MODEL, QUERIES } from '../../services';
import { idle, published } from './actions';
import { RECORDS } from './records';

export const FILES = releaseFilesSchema.keyof().options;

const notLive = (get: Resolve): ReleaseSummary[] => get(RECORDS).data?.releases.filter(({ live }) => !live) ?? [];
const hasOthers: Condition = (get) => notLive(get).length > 0 || 'releases.noOthers';

/** Rejects when the user says no. `key` is the prefix of the question's three texts. */
export async function confirm(get: Resolve, key: string, dangerous: boolean): Promise<void> {
  const { t } = get(I18N);
  const question = { title: t(`${key}.ask`), text: t(`${key}.about`), accept: t(`${key}.accept`), dangerous };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
}

export const rollBack = defineAction({
  id: 'releases.rollBack',
  args: z.object({ release: z.uuid() }),
  when: [canEdit, idle, hasOthers],
  choices: {
    release: (get): Choice[] =>
      notLive(get).map(({ id, createdTime }) => ({ value: id, label: get(I18N).dateTime(createdTime) })),
  },
  async run(body, get) {
    const uuid = get(OPEN_MODEL).id!;
    await confirm(get, 'releases.rollBack', false);
    await get(API).call(rollBackModel, { params: { uuid }, body });
    await get(OPEN_MODEL).refresh(uuid);
    get(MESSAGES).show('success', get(I18N).t('releases.rollBack.done'));
  },
});

export const unpublish = defineAction({
  id: 'releases.unpublish',
  when: [canEdit, published, idle],
  async run(_, get) {
    const uuid = get(OPEN_MODEL).id!;
    await confirm(get, 'releases.unpublish', true);
    await get(API).call(unpublishModel, { params: { uuid } });
    await get(OPEN_MODEL).refresh(uuid);
    get(MESSAGES).show('success', get(I18N).t('releases.unpublish.done'));
  },
});

/** By default from the live release, or else the newest, and of the variant on screen. */
export const download = defineAction({
  id: 'releases.download',
  args: z.object({ file: z.enum(FILES), variant: z.int().min(0).optional(), release: z.uuid().optional() }),
  when: [canEdit, (get) => get(RECORDS).data?.releases.length !== 0 || 'publishing.notYet'],
  async run(args, get) {
    const { record, scene, name } = get(OPEN_MODEL);
    const api = get(API);
    const params = { uuid: record!.id };
    const { items } = await get(QUERIES).fetch(listReleases, { params });
    const release = args.release
      ? items.find(({ id }) => id === args.release)
      : (items.find(({ live }) => live) ?? items[0]);
    const variant = release?.variants.find(({ index }) => index === (args.variant ?? scene!.variant));
    const part = variant?.files[args.file];
    if (!release || !part) throw get(I18N).error('releases.noFile');
    // A release that is not live is served only to a preview's token.
    const id = release.live ? params.uuid : (await api.call(createPreview, { params, body: { of: release.id } })).token;
    const title = [name, variant.sku || variant.name || variant.index].filter(Boolean).join(' - ');
    Object.assign(document.createElement('a'), {
      href: `/cdn/${record!.companyId}/${id}/parts/${part.file}`,
      download: `${title}${args.file === 'android' ? '.ar' : ''}.${extensionOf(part.file)}`,
    }).click();
  },
});

export const reload = defineAction({
  id: 'releases.reload',
  hidden: true,
  when: [canEdit],
  run: (_, get) => get(RECORDS).refresh(),
});
