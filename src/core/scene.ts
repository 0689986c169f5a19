import { action, compareStructural, computed, makeObservable, observableRef, type IComputedValue } from 'mobx';
import type { Matrix } from '../contracts/affine';
import type { SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { applyEdit, type FactsOf } from './apply-edit';
import type { Condition, Edit, VariantArgument } from './command';
import { token } from './container';
import { placementBy, readSlice, variantOf } from './document';
import { History } from './history';
import type { Fields, Slice } from './slice';

/** A document being edited: its history, the preview of a drag, and the variant on screen. */
export class Scene {
  readonly history: History<SceneDocument>;
  /** Whether an edit that declares `together` also applies to variants that match the one on screen. */
  linked = true;
  private previewed: SceneDocument | undefined = undefined;
  private readonly readers = new WeakMap<Slice, IComputedValue<Fields>>();

  constructor(
    document: SceneDocument,
    readonly factsOf: FactsOf,
    private selected = 0,
  ) {
    this.history = new History(document);
    makeObservable<Scene, 'previewed' | 'selected'>(this, {
      previewed: observableRef,
      selected: observableRef,
      linked: observableRef,
      variant: computed,
      source: computed,
      previewing: computed,
      commit: action,
      replace: action,
      preview: action,
      endPreview: action,
      showVariant: action,
      link: action,
    });
  }

  /** The document without any preview: what Save stores. */
  get document(): SceneDocument {
    return this.history.current;
  }

  /** The index of the variant on screen. It falls back to 0 when that variant is deleted or undone. */
  get variant(): number {
    return this.document.variants.some(({ index }) => index === this.selected) ? this.selected : 0;
  }

  get source(): string | undefined {
    return variantOf(this.document, this.variant).source;
  }

  get previewing(): boolean {
    return this.previewed !== undefined;
  }

  get facts(): Facts {
    return this.factsOf(this.source);
  }

  /** A slice's current value, including any preview. Observers react only when this slice changes. */
  read<T extends Fields>(slice: Slice<T>): T {
    let reader = this.readers.get(slice);
    if (!reader) {
      const read = (): Fields => readSlice(this.previewed ?? this.document, slice, this.variant);
      reader = computed(read, { equals: compareStructural });
      this.readers.set(slice, reader);
    }
    return reader.get() as T;
  }

  /** The variants that an edit applies to when none is named. */
  targetsOf({ together }: Edit): number[] {
    const { document, variant, source } = this;
    if (!together || !this.linked) return [variant];
    const valuesOf = (index: number): Fields[] => together.map((slice) => readSlice(document, slice, index));
    return document.variants
      .filter((each) => each.source === source && compareStructural(valuesOf(each.index), valuesOf(variant)))
      .map(({ index }) => index);
  }

  commit(edit: Edit, args: Fields, variant?: VariantArgument): void {
    this.previewed = undefined;
    this.replace(edit.id, applyEdit(this.document, edit, args, this.factsOf, variant ?? this.targetsOf(edit)), args);
  }

  /** Makes a whole document the next undo step, and shows the first variant that is new in it. */
  replace(command: string, document: SceneDocument, args?: Fields): void {
    const known = new Set(this.document.variants.map(({ index }) => index));
    this.selected = document.variants.find(({ index }) => !known.has(index))?.index ?? this.variant;
    this.previewed = undefined;
    this.history.push(command, document, args);
  }

  preview(edit: Edit, args: Fields, variant?: VariantArgument): void {
    const previewed = applyEdit(this.document, edit, args, this.factsOf, variant ?? this.targetsOf(edit));
    // An edit that deletes the variant on screen cannot be previewed.
    this.previewed = previewed.variants.some(({ index }) => index === this.variant) ? previewed : undefined;
  }

  endPreview(): void {
    this.previewed = undefined;
  }

  showVariant(index: number): void {
    this.selected = variantOf(this.document, index).index;
    this.previewed = undefined;
  }

  link(linked: boolean): void {
    this.linked = linked;
  }
}

/** The transform of the product on screen, including any preview. */
export const placementIn = (scene: Scene, slices: readonly Slice[]): Matrix =>
  placementBy(slices, (slice) => scene.read(slice));

/** The target of edits: the open model in the workbench, or a stored one in a job. */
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
