import { z } from 'zod';
import { publishModel, variantsSchema } from '../../contracts/api/publishing';
import {
  canEdit,
  COMMANDS,
  defineAction,
  hasModel,
  PLUGINS,
  type Action,
  type Condition,
  type Resolve,
} from '../../core';
import { API, I18N, OPEN_MODEL, QUERIES } from '../../services';
import { copyText } from '../../workbench/kit';
import { saveToPublish } from '../editor/api';
import { DIALOGS } from './dialogs';

export const idle: Condition = (get) =>
  !get(DIALOGS).publishing.includes(get(OPEN_MODEL).id ?? '') || 'publishing.busy';
export const published: Condition = (get) => get(OPEN_MODEL).record?.publication !== undefined || 'publishing.notYet';
const hasVariants: Condition = (get) =>
  (get(OPEN_MODEL).scene?.document.variants.length ?? 0) > 1 || 'publishing.oneVariant';

/** The server runs them, whichever plugins the user has switched off. */
export const hasBlockingRules = (get: Resolve): boolean =>
  get(PLUGINS).known.some(({ outside }) => outside?.onServer?.blocking?.length);

const publishArguments = z.object({ variants: variantsSchema.optional() });

/** Resolves once the release is live. */
export const publish: Action<typeof publishArguments> = defineAction({
  id: 'publishing.publish',
  args: publishArguments,
  when: [canEdit, idle],
  async run(body, get) {
    const model = get(OPEN_MODEL);
    const api = get(API);
    const uuid = model.id!;
    const indices = (): string => String(model.scene?.document.variants.map(({ index }) => index));
    const before = indices();
    get(DIALOGS).close();
    await saveToPublish(get);
    const { revision } = model;
    // After a merge, a chosen index may be someone else's variant.
    if (model.id !== uuid || (body.variants && indices() !== before)) throw get(I18N).error('publishing.changed');
    const { publication } = await get(DIALOGS).follow(
      'publishing',
      { command: publish, args: body },
      async (onProgress) => {
        const { id } = await api.call(publishModel, { params: { uuid }, body: { ...body, revision } });
        const { warningDetails: warnings } = await get(QUERIES).finishJob(id, onProgress);
        return { is: 'live', publication: (await model.refresh(uuid)).publication!, warnings, fresh: true } as const;
      },
    );
    return { viewerUrl: publication.viewerUrl, files: publication.files };
  },
});

export const publishVariant = defineAction({
  id: 'publishing.publishVariant',
  when: [canEdit, hasVariants, idle],
  run: (_, get) => get(COMMANDS).execute(publish, { variants: [get(OPEN_MODEL).scene!.variant] }),
});

export const choose = defineAction({
  id: 'publishing.choose',
  when: [canEdit, hasVariants, idle],
  run: (_, get) => get(DIALOGS).show({ is: 'choosing' }),
});

/** The toolbar's button, which asks first where there are variants to choose from, or rules that may block. */
export const start = defineAction({
  id: 'publishing.start',
  hidden: true,
  when: [canEdit, idle],
  async run(_, get) {
    if (hasVariants(get) !== true && !hasBlockingRules(get)) return get(COMMANDS).execute(publish.id);
    return get(DIALOGS).show({ is: 'choosing' });
  },
});

export const share = defineAction({
  id: 'publishing.share',
  when: [hasModel, published, idle],
  async run(_, get) {
    // The company's viewer address may have changed, or someone may have published.
    const { id, publication } = await get(OPEN_MODEL).refresh(get(OPEN_MODEL).id!);
    if (!publication) throw get(I18N).error('publishing.notYet');
    if (id === get(OPEN_MODEL).id) get(DIALOGS).show({ is: 'live', publication, warnings: [], fresh: false });
  },
});

export const copyLink = defineAction({
  id: 'publishing.copyLink',
  when: [hasModel, published],
  run: (_, get) =>
    copyText(get, get(OPEN_MODEL).record!.publication!.viewerUrl, { reveal: () => get(COMMANDS).execute(share) }),
});

export const closeDialog = defineAction({
  id: 'publishing.close',
  hidden: true,
  run: (_, get) => get(DIALOGS).close(),
});
