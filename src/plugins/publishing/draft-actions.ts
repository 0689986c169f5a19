// Ways to look at a draft as a visitor would, without publishing it.
import { z } from 'zod';
import {
  createPreview,
  createReviewLink,
  listReviewLinks,
  reviewDaysSchema,
  revokeReviewLink,
} from '../../contracts/api/publishing';
import {
  canEdit,
  COMMANDS,
  defineAction,
  offeredOf,
  type Action,
  type Choice,
  type Condition,
  type Resolve,
} from '../../core';
import { API, I18N, MESSAGES, OPEN_MODEL, QUERIES } from '../../services';
import { save } from '../editor/api';
import { build } from './api';
import { DIALOGS, WIDTHS } from './dialogs';
import { RECORDS } from './records';
import { confirm } from './release-actions';

const previewArguments = z.object({ width: z.enum(WIDTHS).optional(), release: z.uuid().optional() });

/** Previews the edits on screen, saved or not, or else a kept release. */
export const preview: Action<typeof previewArguments> = defineAction({
  id: 'preview.open',
  args: previewArguments,
  when: [canEdit],
  async run(args, get) {
    const { id, scene } = get(OPEN_MODEL);
    const api = get(API);
    const { document } = scene!;
    const release = get(RECORDS).data?.releases.find((each) => each.id === args.release);
    const shown = release?.variants.map(({ index }) => index) ?? offeredOf(document);
    const variant = shown.includes(scene!.variant) ? scene!.variant : shown[0]!;
    const { token } = await get(DIALOGS).follow('preview', { command: preview, args }, async (onProgress) => {
      const of = args.release ?? (await build(api, get(QUERIES), id!, document, onProgress));
      const made = await api.call(createPreview, { params: { uuid: id! }, body: { of } });
      return { is: 'preview', ...made, variant, width: args.width ?? 'desktop' } as const;
    });
    return { token };
  },
});

export const setWidth = defineAction({
  id: 'preview.setWidth',
  args: z.object({ width: z.enum(WIDTHS) }),
  hidden: true,
  run({ width }, get) {
    const { view } = get(DIALOGS);
    if (view?.is === 'preview') get(DIALOGS).show({ ...view, width });
  },
});

const reviewArguments = z.object({ days: reviewDaysSchema.optional() });

export const review: Action<typeof reviewArguments> = defineAction({
  id: 'review.create',
  args: reviewArguments,
  when: [canEdit],
  async run(body, get) {
    const params = { uuid: get(OPEN_MODEL).id! };
    const api = get(API);
    await get(COMMANDS).execute(save, { quiet: true });
    const { link } = await get(DIALOGS).follow('review', { command: review, args: body }, async (onProgress) => {
      const { jobId, ...made } = await api.call(createReviewLink, { params, body });
      try {
        if (jobId) await get(QUERIES).finishJob(jobId, onProgress);
      } catch (error) {
        await api.call(revokeReviewLink, { params: { ...params, token: made.token } });
        throw error;
      }
      await get(QUERIES).invalidate(listReviewLinks);
      return { is: 'review', link: made } as const;
    });
    return link;
  },
});

const hasLinks: Condition = (get) => Boolean(get(RECORDS).data?.links.length) || 'review.none';
const linkChoices = (get: Resolve): Choice[] =>
  (get(RECORDS).data?.links ?? []).map(({ token, expiresTime }) => ({
    value: token,
    label: get(I18N).t('review.until', { time: get(I18N).dateTime(expiresTime) }),
  }));
const linkCommand = { args: z.object({ token: z.uuid() }), when: [canEdit, hasLinks], choices: { token: linkChoices } };

export const showReview = defineAction({
  id: 'review.show',
  ...linkCommand,
  run({ token }, get) {
    const link = get(RECORDS).data?.links.find((each) => each.token === token);
    if (!link) throw get(I18N).error('review.gone');
    get(DIALOGS).show({ is: 'review', link });
  },
});

export const revoke = defineAction({
  id: 'review.revoke',
  ...linkCommand,
  async run({ token }, get) {
    const uuid = get(OPEN_MODEL).id!;
    await confirm(get, 'review.revoke', true);
    await get(API).call(revokeReviewLink, { params: { uuid, token } });
    await get(QUERIES).invalidate(listReviewLinks);
    get(MESSAGES).show('success', get(I18N).t('review.revoke.done'));
  },
});
