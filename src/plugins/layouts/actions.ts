import { z } from 'zod';
import { changeLayout, deleteLayout, layoutNameSchema, saveLayout, type StoredLayout } from './contract';
import { MessageError } from '../../contracts/message';
import { fold } from '../../contracts/text';
import { COMMANDS, defineAction, type Choice, type Condition, type Resolve } from '../../core';
import { API, definePreference, Handled, I18N, MESSAGES, PREFERENCES, SESSION } from '../../services';
import { DOCK_STATE, inDock, NAVIGATION } from '../../workbench/kit';
import { LAYOUTS, type ListedLayout } from './layouts';

export const lastOpened = definePreference({ key: 'layouts.last', schema: z.string(), fallback: '' });

/** A layout's id or its name. */
const layoutArgs = z.object({ layout: z.string().min(1) });
const choicesOf = (all: ListedLayout[]): Choice[] => all.map(({ id, name }) => ({ value: id, label: name }));
const changeable = (get: Resolve): ListedLayout[] => get(LAYOUTS).all.filter((each) => get(LAYOUTS).mayChange(each));
const hasSaved: Condition = (get) => changeable(get).length > 0 || 'layouts.none';
const ofSaved = { when: [inDock, hasSaved], choices: { layout: (get: Resolve) => choicesOf(changeable(get)) } };

async function find(
  get: Resolve,
  wanted: string,
  among = (): ListedLayout[] => get(LAYOUTS).all,
): Promise<ListedLayout> {
  const match = (): ListedLayout | undefined => {
    const named = among().filter(({ name }) => fold(name) === fold(wanted));
    return among().find(({ id }) => id === wanted) ?? named.find(({ mine }) => mine) ?? named[0];
  };
  const { query } = get(LAYOUTS);
  // A colleague may have shared it since the list was fetched.
  if (!match()) await query.refresh();
  const found = match();
  if (!found) throw new MessageError(query.error ?? get(I18N).message('layouts.unknown', { name: wanted }));
  return found;
}

function onScreen(get: Resolve): StoredLayout {
  const root = get(DOCK_STATE).layout;
  if (!root) throw get(I18N).error('dock.empty');
  return { format: 1, arrangement: get(NAVIGATION).arrangement!, root };
}

async function confirm(get: Resolve, id: string, name: string): Promise<void> {
  const { t } = get(I18N);
  const question = {
    title: t(`${id}.question`, { name }),
    text: t(`${id}.about`),
    accept: t(`${id}.accept`),
    dangerous: true,
  };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
}

async function change(get: Resolve, wanted: string, body: z.input<typeof changeLayout.body>): Promise<void> {
  const { id } = await find(get, wanted, () => changeable(get));
  await get(API).call(changeLayout, { params: { companyId: get(SESSION).companyId, uuid: id }, body });
  await get(LAYOUTS).query.refresh();
}

export const open = defineAction({
  id: 'layouts.open',
  args: layoutArgs,
  when: [inDock],
  choices: { layout: (get) => choicesOf(get(LAYOUTS).all) },
  async run(args, get) {
    const { id, layout, shipped } = await find(get, args.layout);
    const { root, arrangement } = layout;
    const missing = (await get(COMMANDS).execute('layout.set', { root, arrangement })) as string[];
    get(PREFERENCES).set(lastOpened, id);
    get(LAYOUTS).manage(false);
    const names = missing.map((panel) => get(I18N).optional(`panel.${panel}`, panel)).join(', ');
    if (names && !shipped) get(MESSAGES).show('info', get(I18N).t('layouts.missing', { names }));
  },
});

export const save = defineAction({
  id: 'layouts.save',
  args: z.object({ name: layoutNameSchema, shared: z.boolean().optional() }),
  when: [inDock],
  async run({ name, shared }, get) {
    const { query } = get(LAYOUTS);
    const layout = onScreen(get);
    await query.refresh();
    const existing = query.data?.items.find((each) => each.mine && fold(each.name) === fold(name));
    if (existing) await confirm(get, 'layouts.replace', existing.name);
    const body = { name, layout, shared: shared ?? existing?.shared ?? false };
    const { id } = await get(API).call(saveLayout, { params: { companyId: get(SESSION).companyId }, body });
    get(PREFERENCES).set(lastOpened, id);
    await query.refresh();
    get(MESSAGES).show('success', get(I18N).t('layouts.saved', { name }));
    return { id };
  },
});

export const replace = defineAction({
  id: 'layouts.replace',
  args: layoutArgs,
  ...ofSaved,
  async run({ layout }, get) {
    const { id, name } = await find(get, layout, () => changeable(get));
    await confirm(get, 'layouts.replace', name);
    await change(get, id, { layout: onScreen(get) });
  },
});

export const rename = defineAction({
  id: 'layouts.rename',
  args: layoutArgs.extend({ name: layoutNameSchema }),
  ...ofSaved,
  run: ({ layout, name }, get) => change(get, layout, { name }),
});

export const share = defineAction({
  id: 'layouts.share',
  args: layoutArgs.extend({ shared: z.boolean() }),
  ...ofSaved,
  run: ({ layout, shared }, get) => change(get, layout, { shared }),
});

export const remove = defineAction({
  id: 'layouts.delete',
  args: layoutArgs,
  ...ofSaved,
  async run({ layout }, get) {
    const { id, name } = await find(get, layout, () => changeable(get));
    await confirm(get, 'layouts.delete', name);
    await get(API).call(deleteLayout, { params: { companyId: get(SESSION).companyId, uuid: id } });
    await get(LAYOUTS).query.refresh();
  },
});

export const manage = defineAction({
  id: 'layouts.manage',
  when: [inDock],
  run(_, get) {
    get(LAYOUTS).manage(true);
    return get(LAYOUTS).query.refresh();
  },
});

export const close = defineAction({ id: 'layouts.close', hidden: true, run: (_, get) => get(LAYOUTS).manage(false) });
