// Searching, sorting and selecting.
import { runInAction } from 'mobx';
import { z } from 'zod';
import { FILTERS, MAX_SEARCH_LENGTH, SORTS } from '../../contracts/api/library';
import { formatSchema } from '../../contracts/formats';
import { line } from '../../contracts/text';
import { COMMANDS, defineAction, type Condition, type Resolve } from '../../core';
import { hasScope, PREFERENCES } from '../../services';
import { NARROW, NAVIGATION, PORTAL } from '../../workbench/kit';
import { LIBRARY, NO_FILTERS, type Criteria } from './library';
import { LIBRARY_PATH } from './paths';
import { delaySchema, FILTERS_SHOWN, SEARCH_DELAY, VIEW, viewSchema } from './preferences';

const when = [hasScope('modelR')];
/** Every action on a selection changes models, so selecting needs the same scope. */
const maySelect = [hasScope('modelW')];
export const hasSelection: Condition = (get) => get(LIBRARY).selection.models.length > 0 || 'library.noSelection';

async function show(get: Resolve, change: Partial<Criteria>): Promise<void> {
  const navigation = get(NAVIGATION);
  // Arrive first, because a new visit leaves the bin.
  if (navigation.arrangement === PORTAL && navigation.visit?.route.path !== LIBRARY_PATH)
    await navigation.go(LIBRARY_PATH);
  await Promise.all([get(LIBRARY).search(change), get(COMMANDS).execute('panel.open', { panel: 'library' })]);
}

export const search = defineAction({
  id: 'library.search',
  args: z.object({ text: line(MAX_SEARCH_LENGTH) }),
  when,
  run: ({ text }, get) => show(get, { searchString: text }),
});

export const sort = defineAction({
  id: 'library.sort',
  args: z.object({ sortBy: z.enum(SORTS) }),
  when,
  run: (args, get) => get(LIBRARY).search(args),
});

export const filter = defineAction({
  id: 'library.filter',
  args: z
    .object({
      needsWork: z.array(z.enum(FILTERS.needsWork)),
      status: z.array(z.enum(FILTERS.status)),
      categories: z.array(z.enum(FILTERS.categories)),
      color: z.array(z.enum(FILTERS.color)),
      fileType: z.array(z.union([z.enum(FILTERS.fileType), formatSchema.shape.id])),
    })
    .partial(),
  when,
  run: (args, get) => show(get, args),
});

export const clearFilters = defineAction({
  id: 'library.clearFilters',
  when: [...when, (get) => get(LIBRARY).narrowed || 'library.noFilters'],
  run: (_, get) => get(LIBRARY).search({ ...NO_FILTERS, searchString: '' }),
});

export const showDeleted = defineAction({
  id: 'library.showDeleted',
  args: z.object({ deleted: z.boolean() }),
  when,
  run: (args, get) => show(get, args),
});

export const toggleFilters = defineAction({
  id: 'library.toggleFilters',
  when,
  run(_, get) {
    const library = get(LIBRARY);
    const preferences = get(PREFERENCES);
    if (library.filtersOpen || matchMedia(NARROW).matches)
      runInAction(() => (library.filtersOpen = !library.filtersOpen));
    else preferences.set(FILTERS_SHOWN, !preferences.get(FILTERS_SHOWN));
  },
});

export const setView = defineAction({
  id: 'library.setView',
  args: z.object({ view: viewSchema }),
  when,
  run: ({ view }, get) => get(PREFERENCES).set(VIEW, view),
});

export const setSearchDelay = defineAction({
  id: 'library.setSearchDelay',
  args: z.object({ seconds: delaySchema }),
  when,
  run: ({ seconds }, get) => get(PREFERENCES).set(SEARCH_DELAY, seconds),
});

export const refresh = defineAction({ id: 'library.refresh', when, run: (_, get) => get(LIBRARY).refresh() });
export const more = defineAction({ id: 'library.more', hidden: true, when, run: (_, get) => get(LIBRARY).more() });

/** Toggles one model. With `from`, selects a range that ends at the model, and starts at `from` if there is no anchor. */
export const select = defineAction({
  id: 'library.select',
  args: z.object({ model: z.uuid(), from: z.uuid().optional() }),
  hidden: true,
  when: maySelect,
  run({ model, from }, get) {
    const { selection } = get(LIBRARY);
    if (from) selection.extendTo(model, from);
    else selection.set(model, !selection.has(model));
  },
});

export const selectAll = defineAction({
  id: 'library.selectAll',
  when: maySelect,
  run(_, get) {
    const { selection, listing } = get(LIBRARY);
    selection.replace(listing?.models.map(({ id }) => id) ?? []);
  },
});

export const selectNone = defineAction({
  id: 'library.selectNone',
  when: [hasSelection],
  run: (_, get) => get(LIBRARY).selection.replace([]),
});
