import { z } from 'zod';
import { assetSchema } from '../../contracts/model';
import { canEdit, defineEdit, defineSlice, type Slice } from '../../core';

const schema = z.object({ posterFile: assetSchema('jpeg').nullable() });

type Poster = z.infer<typeof schema>;

/** A pinned poster, until an edit that shows in it. Without one, Publish draws the poster. */
export const poster: Slice<Poster> = defineSlice({
  key: 'poster',
  scope: 'variant',
  baked: true,
  schema,
  defaults: { posterFile: null },
  ownFiles: ({ posterFile }) => ({ poster: posterFile }),
  carryOver(value, change) {
    if (!value.posterFile || change.alike) return value;
    change.lose('poster.lost');
    return { posterFile: null };
  },
  derived(value, { before, changed, lose }) {
    if (value.posterFile !== before(poster).posterFile || !changed('picture')) return value;
    lose('poster.stale');
    return { posterFile: null };
  },
});

export const pin = defineEdit({
  id: 'poster.pin',
  args: schema,
  hidden: true,
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(poster), args),
});

export const unpin = defineEdit({
  id: 'poster.unpin',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(poster), poster.defaults),
});
