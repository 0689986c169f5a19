import { action, compareStructural, computed, makeObservable, observableRef, type IComputedValue } from 'mobx';
import type { Matrix } from '../contracts/affine';
import type { SceneDocument } from '../contracts/document';
import type { Facts } from '../contracts/facts';
import { applyEdit } from './apply-edit';
import type { Condition, Edit, VariantArgument } from './command';
import { token } from './container';
import { withoutStale } from './derived';
import { placementBy, readSlice, variantOf, type FactsOf } from './document';
import { History } from './history';
import { relisted } from './outputs';
import { nextIndex, shiftIndices } from './variant-indices';
import type { Fields, Slice, VariantContext } from './slice';

export interface SceneOptions {
  /** The variant on screen. */
  variant?: number;
  slices?(): readonly Slice[];
  /** Called when an edit drops something that it made untrue, with a translation key. */
  onLoss?(what: string): void;
}

/** A document being edited: its history, the preview of a drag, and the variant on screen. */
export class Scene {
  readonly history: History<SceneDocument>;
  /** Whether an edit that declares `together` also applies to variants that match the one on screen. */
  linked = true;
  private previewed: SceneDocument | undefined = undefined;
  private selected: number;
  /** Indices below this have been saved. Undo does not free them. */
  private reserved: number;
  private readonly readers = new WeakMap<Slice, IComputedValue<Fields>>();

  constructor(
    document: SceneDocument,
    readonly factsOf: FactsOf,
    private readonly options: SceneOptions = {},
  ) {
    this.history = new History(document);
    this.selected = options.variant ?? 0;
    this.reserved = nextIndex(document);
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
      makeRoomFor: action,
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

  /** Every slice that the document may hold, also of a plugin that is off. */
  get slices(): readonly Slice[] {
    return this.options.slices?.() ?? [];
  }

  /** The index for a new variant. */
  get freeIndex(): number {
    return Math.max(this.reserved, nextIndex(this.document));
  }

  /** Of the variant on screen, including any preview. */
  get context(): VariantContext {
    return {
      facts: this.facts,
      original: this.factsOf(variantOf(this.document, 0).source),
      read: (slice) => this.read(slice),
    };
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
  targetsOf({ together, sameSize }: Edit): number[] {
    const { document, variant, source } = this;
    if (!together || !this.linked) return [variant];
    const alike = [...together, ...this.slices.filter(({ place }) => sameSize && place)];
    const valuesOf = (index: number): Fields[] => alike.map((slice) => readSlice(document, slice, index));
    return document.variants
      .filter((each) => each.source === source && compareStructural(valuesOf(each.index), valuesOf(variant)))
      .map(({ index }) => index);
  }

  /** What an edit would make of a document, which is the current one unless it is given. */
  edited(edit: Edit, args: Fields, variant?: VariantArgument, document = this.document): SceneDocument {
    return applyEdit(document, edit, args, this.factsOf, variant ?? this.targetsOf(edit), this.reserved);
  }

  commit(edit: Edit, args: Fields, variant?: VariantArgument): void {
    this.previewed = undefined;
    const edited = relisted(this.document, this.edited(edit, args, variant), this.slices, this.factsOf);
    this.replace(edit.id, withoutStale(this.document, edited, this.slices, this.options.onLoss), args);
  }

  /** Call it with each document that is saved. */
  reserve(saved: SceneDocument): void {
    this.reserved = Math.max(this.reserved, nextIndex(saved));
  }

  /** Renumbers the variants that were never saved, in all of the history, to follow those of someone else's save. */
  makeRoomFor(theirs: SceneDocument): void {
    const from = this.reserved;
    const by = nextIndex(theirs) - from;
    const added = this.document.variants.filter(({ index }) => index >= from);
    // They are this editor's own, if the answer to a save was lost.
    const saved =
      added.length > 0 && added.every((one) => theirs.variants.some((other) => compareStructural(one, other)));
    if (by > 0 && !saved) {
      this.history.rewrite((document) => shiftIndices(document, from, by));
      if (this.selected >= from) this.selected += by;
    }
    this.reserve(theirs);
  }

  /** Makes a whole document the next undo step, and shows the first variant that is new in it. */
  replace(command: string, document: SceneDocument, args?: Fields): void {
    const known = new Set(this.document.variants.map(({ index }) => index));
    this.selected = document.variants.find(({ index }) => !known.has(index))?.index ?? this.variant;
    this.previewed = undefined;
    this.history.push(command, document, args);
  }

  preview(edit: Edit, args: Fields, variant?: VariantArgument): void {
    const previewed = this.edited(edit, args, variant);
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
export const placementIn = (scene: Scene): Matrix => placementBy(scene.slices, (slice) => scene.read(slice));

/** The target of edits: the open model in the workbench, or a stored one in a job. */
export interface Workspace {
  readonly scene: Scene | undefined;
  readonly writable: boolean;
  /** Set where nobody watches, and the same steps may be run again: in a batch. */
  readonly unattended?: boolean;
  /** Resolves once the scene is on screen, where there is one. */
  loaded?(): Promise<void>;
}

export const WORKSPACE = token<Workspace>('workspace');

export const hasModel: Condition = (get) => (get(WORKSPACE).scene ? true : 'reason.noModel');

export const canEdit: Condition = (get) => {
  const open = hasModel(get);
  return open === true ? get(WORKSPACE).writable || 'reason.readOnly' : open;
};
