import { action, compareStructural, computed, makeObservable, observableRef, type IComputedValue } from 'mobx';
import type { SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { applyEdit } from './apply-edit';
import type { Condition, Edit, VariantArgument } from './command';
import { token } from './container';
import { readSlice } from './document';
import { History } from './history';
import type { Fields, Slice } from './slice';

/** A document being edited: its history, the preview of a drag, and the variant on screen. */
export class Scene {
  readonly history: History<SceneDocument>;
  private previewed: SceneDocument | undefined = undefined;
  private readonly readers = new WeakMap<Slice, IComputedValue<Fields>>();

  constructor(
    document: SceneDocument,
    readonly facts: Facts,
    public variant = 0,
  ) {
    this.history = new History(document);
    makeObservable<Scene, 'previewed'>(this, {
      previewed: observableRef,
      variant: observableRef,
      commit: action,
      preview: action,
      endPreview: action,
      showVariant: action,
    });
  }

  /** The document without any preview: what Save stores. */
  get document(): SceneDocument {
    return this.history.current;
  }

  /** A slice as it shows now. Observers wake only when this slice changes. */
  read<T extends Fields>(slice: Slice<T>): T {
    let reader = this.readers.get(slice);
    if (!reader) {
      const read = (): Fields => readSlice(this.previewed ?? this.document, slice, this.variant);
      reader = computed(read, { equals: compareStructural });
      this.readers.set(slice, reader);
    }
    return reader.get() as T;
  }

  commit(edit: Edit, args: Fields, variant: VariantArgument = this.variant): void {
    this.previewed = undefined;
    this.history.push(edit.id, applyEdit(this.document, edit, args, this.facts, variant));
  }

  preview(edit: Edit, args: Fields, variant: VariantArgument = this.variant): void {
    this.previewed = applyEdit(this.document, edit, args, this.facts, variant);
  }

  endPreview(): void {
    this.previewed = undefined;
  }

  showVariant(index: number): void {
    this.variant = index;
  }
}

/** Where edits land: the open model in the workbench, or a stored one in a job. */
export interface Workspace {
  readonly scene: Scene | undefined;
  readonly writable: boolean;
}

export const WORKSPACE = token<Workspace>('workspace');

export const hasModel: Condition = (get) => (get(WORKSPACE).scene ? true : 'reason.noModel');

export const canEdit: Condition = (get) => {
  const open = hasModel(get);
  return open === true ? get(WORKSPACE).writable || 'reason.readOnly' : open;
};
