import { runInAction } from 'mobx';
import { canEdit, COMMANDS, defineAction, InvalidInput, WORKSPACE, type Resolve } from '../../core';
import { I18N, randomUuid } from '../../services';
import { hasStage, VIEWPORT } from '../viewport/api';
import { FOCUS } from './focus';
import { annotationMessages } from './messages';
import {
  choices,
  hasAnnotations,
  insert,
  currentAnnotations,
  byNumber,
  placeSchema,
  textSchema,
  annotationArgs,
  type Place,
} from './model';

export const setEditing = (get: Resolve, uuid: string | undefined): void =>
  void runInAction(() => (get(FOCUS).editing = uuid));

/** Adds a pin at a point in source coordinates, or else in the middle of the view. Without `desc`, its editor opens. */
export const add = defineAction({
  id: 'annotations.add',
  args: placeSchema.extend({ desc: textSchema }).partial(),
  when: [canEdit, hasStage],
  async run({ desc, ...given }, get) {
    const coordinates = [given.x, given.y, given.z].filter((value) => value !== undefined).length;
    if (coordinates % 3) throw new InvalidInput(annotationMessages.incompletePoint());
    const place = coordinates
      ? (given as Place)
      : (await import('./places')).freePlace(get(VIEWPORT).stage!, get(WORKSPACE).scene!.context);
    if (!place) throw get(I18N).error('annotations.noSurface');
    const uuid = randomUuid();
    await get(COMMANDS).execute(insert, { ...place, uuid, desc });
    if (desc === undefined) setEditing(get, uuid);
    return currentAnnotations(get).at(-1);
  },
});

export const edit = defineAction({
  id: 'annotations.edit',
  args: annotationArgs,
  when: [canEdit, hasStage, hasAnnotations],
  choices,
  run: ({ annotation }, get) => setEditing(get, byNumber(currentAnnotations(get), annotation).uuid),
});

export const flyTo = defineAction({
  id: 'annotations.flyTo',
  args: annotationArgs,
  when: [hasStage, hasAnnotations],
  choices,
  run({ annotation }, get) {
    get(VIEWPORT).stage!.hotspots!.select(byNumber(currentAnnotations(get), annotation).uuid);
    return get(VIEWPORT).shown();
  },
});

export const deselect = defineAction({
  id: 'annotations.deselect',
  hidden: true,
  when: [hasStage],
  run: (_, get) => get(VIEWPORT).stage!.hotspots?.select(undefined),
});

export const next = defineAction({
  id: 'annotations.next',
  when: [hasStage, hasAnnotations],
  run(_, get) {
    const list = currentAnnotations(get);
    const at = list.findIndex(({ uuid }) => uuid === get(FOCUS).selected);
    return get(COMMANDS).execute(flyTo, { annotation: ((at + 1) % list.length) + 1 });
  },
});
