import { observable } from 'mobx';
import { defineService, token } from '../../core';

/** The uuids of the annotation whose text is shown, and of the one being edited. */
export interface Focus {
  selected: string | undefined;
  editing: string | undefined;
}

export const FOCUS = token<Focus>('annotations.focus');

export const focus = defineService({
  token: FOCUS,
  needs: {},
  create: () => observable<Focus>({ selected: undefined, editing: undefined }),
});
