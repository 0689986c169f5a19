import { z } from 'zod';
import { getModel } from '../../contracts/api/models';
import { listReleases } from '../../contracts/api/publishing';
import { checkSetUp } from './contract';
import { ECOMMERCE_PLATFORMS } from '../../contracts/company';
import { COMMANDS, defineAction, type Resolve } from '../../core';
import { API, CONFIG, hasScope, I18N, OPEN_MODEL, SESSION } from '../../services';
import { copyText, NAVIGATION } from '../../workbench/kit';
import { publishedModels } from '../../workbench/kit/use-published-models';
import { INTEGRATION } from './integration';
import { platformSnippet } from './platforms';
import { embeddingSchema, frameSnippet, sdkSnippet } from './snippets';

export const PATH = '/integration';
const mayRead = hasScope('modelR');

const snippetSchema = z.enum(['js', 'iframe', 'platforms']);

export function snippetOf(get: Resolve, method: z.infer<typeof snippetSchema>): string {
  const { model, embedding } = get(INTEGRATION).state;
  if (method === 'platforms')
    return platformSnippet(get(CONFIG).publicUrl, get(SESSION).companyId, get(INTEGRATION).platform);
  return method === 'js' ? sdkSnippet(get(CONFIG).publicUrl, model, embedding) : frameSnippet(model, embedding);
}

export const chooseMethod = defineAction({
  id: 'integration.chooseMethod',
  args: z.object({ method: z.string() }),
  when: [mayRead],
  choices: {
    method: (get) =>
      get(INTEGRATION).methods.map(({ id }) => ({ value: id, label: get(I18N).t(`integration.method.${id}`) })),
  },
  async run({ method }, get) {
    if (!get(INTEGRATION).methods.some(({ id }) => id === method))
      throw get(I18N).error('integration.noMethod', { method });
    get(INTEGRATION).change({ method });
    if (get(NAVIGATION).visit?.pathname !== PATH) await get(NAVIGATION).go(PATH);
  },
});

export const choosePlatform = defineAction({
  id: 'integration.choosePlatform',
  args: z.object({ platform: z.enum(ECOMMERCE_PLATFORMS) }),
  when: [mayRead],
  async run({ platform }, get) {
    get(INTEGRATION).change({ platform });
    await get(COMMANDS).execute(chooseMethod, { method: 'platforms' });
  },
});

export const chooseModel = defineAction({
  id: 'integration.chooseModel',
  args: z.object({ model: z.uuid() }),
  hidden: true,
  when: [mayRead],
  async run({ model: uuid }, get) {
    const api = get(API);
    const integration = get(INTEGRATION);
    const [model, { items }] = await Promise.all([
      api.call(getModel, { params: { uuid } }),
      api.call(listReleases, { params: { uuid } }),
    ]);
    const variants = items.find(({ live }) => live)?.variants;
    if (!variants) throw get(I18N).error('integration.notPublished');
    const { embedding, model: before } = integration.state;
    const kept = before?.id === uuid && variants.some(({ index }) => index === embedding.variant);
    integration.change({ model, variants, embedding: { ...embedding, variant: kept ? embedding.variant : null } });
  },
});

/** Picks the model to start with. One from an earlier visit is fetched again, since it may be unpublished by now. */
export async function enterIntegration(_params: unknown, get: Resolve): Promise<void> {
  const integration = get(INTEGRATION);
  const choose = (model: string): Promise<boolean> =>
    get(COMMANDS)
      .execute(chooseModel, { model })
      .then(
        () => true,
        () => false,
      );
  if (integration.state.model && (await choose(integration.state.model.id))) return;
  integration.change({ model: undefined, variants: [] });
  // The picker makes the same search, and shows its failure.
  const [newest] = await publishedModels(get).catch(() => []);
  if (newest) await choose(newest.id);
}

/** Goes from the editor to the open model's snippets. */
export const embed = defineAction({
  id: 'integration.embed',
  when: [(get) => get(OPEN_MODEL).record?.publication !== undefined || 'integration.notPublished'],
  async run(_, get) {
    await get(COMMANDS).execute(chooseModel, { model: get(OPEN_MODEL).id! });
    await get(COMMANDS).execute(chooseMethod, { method: get(INTEGRATION).method.id === 'iframe' ? 'iframe' : 'js' });
  },
});

export const set = defineAction({
  id: 'integration.set',
  args: embeddingSchema.partial(),
  hidden: true,
  run: (change, get) => get(INTEGRATION).change({ embedding: { ...get(INTEGRATION).state.embedding, ...change } }),
});

/** Resolves with the snippet. */
export const copy = defineAction({
  id: 'integration.copy',
  args: z.object({ method: snippetSchema }),
  when: [mayRead, (get) => get(NAVIGATION).visit?.pathname === PATH || 'integration.openFirst'],
  async run({ method }, get) {
    const snippet = snippetOf(get, method);
    await copyText(get, snippet, {
      done: get(I18N).t('common.snippetCopied'),
      reveal: () => get(INTEGRATION).change({ method }),
    });
    return snippet;
  },
});

export const check = defineAction({
  id: 'integration.checkSetUp',
  when: [hasScope('companyW')],
  async run(_, get) {
    const integration = get(INTEGRATION);
    integration.change({ setUp: 'running' });
    const result = await get(API)
      .call(checkSetUp, {})
      .catch((error: unknown) => {
        integration.change({ setUp: undefined });
        throw error;
      });
    if (integration.state.setUp) integration.change({ setUp: result });
    return result;
  },
});

export const closeCheck = defineAction({
  id: 'integration.closeCheck',
  hidden: true,
  run: (_, get) => get(INTEGRATION).change({ setUp: undefined }),
});
