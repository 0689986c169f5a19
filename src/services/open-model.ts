import { action, compareStructural, computed, makeObservable, observable, observableRef, runInAction } from 'mobx';
import type { EndpointResult } from '../contracts/api/endpoint';
import { getModel, getScene, saveScene, type SourceFacts } from '../contracts/api/models';
import type { SceneDocument } from '../contracts/document';
import { MessageError, toMessage, type Message } from '../contracts/message';
import type { Model } from '../contracts/model';
import {
  defaultVariantOf,
  readListing,
  readSettings,
  Scene,
  token,
  type Fields,
  type PluginHost,
  type Slice,
  type Workspace,
} from '../core';
import type { Api } from './api';
import type { Translator } from './i18n';
import type { Messages } from './messages';
import type { Session } from './session';
import { TypedFields } from './typed-fields';

/** Every converted model that a variant may show, by name. The first upload's name is `undefined`. */
type Sources = Map<string | undefined, SourceFacts>;

/** The model as the server has it. */
export type Stored = EndpointResult<typeof getScene>;

export type OpenState =
  | { is: 'closed' }
  | { is: 'loading'; id: string }
  | { is: 'failed'; id: string; error: Message }
  | { is: 'open'; id: string; scene: Scene; sources: Sources };

/** Settings beside the model's, such as the viewer options. */
export interface Form {
  readonly dirty: boolean;
  save(): Promise<void>;
}

export function editorPath({ id, fileTypes }: Model, variant = 0, fresh = false): string {
  return `/editor/${fileTypes[0] === 'glb' ? 'glb' : 'gltf'}/${id}/${variant}/${fresh}`;
}

const firstSourceOf = ({ first, file, editorFile, facts, conversion }: Stored): SourceFacts =>
  first ?? { file, editorFile, facts, conversion };

/** The one model that the editor's panels and commands work on. */
export class OpenModel implements Workspace {
  state: OpenState = { is: 'closed' };
  /** The record as the server last gave it. */
  record: Model | undefined = undefined;
  /** The stored document that the edits build on. */
  saved: SceneDocument | undefined = undefined;
  /** The revision that the edits are based on. Only this editor's own loads and saves change it. */
  revision = 0;
  readonly typed = new TypedFields();
  /** Those that are open. The status and Save include them. */
  readonly forms = observable.set<Form>([], { deep: false });
  /** Whatever draws the model. Each says when it has caught up with the commands so far. */
  readonly views = new Set<{ shown(): Promise<void> }>();
  private readonly editsUnderWay = observable.set<Promise<unknown>>([], { deep: false });
  /** The slices of the plugins that this server does not list. They load if a document has one. */
  private unlisted: readonly Slice[] = [];
  private saving: Promise<unknown> = Promise.resolve();
  private readonly awaited = new Set<Promise<unknown>>();

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly plugins: PluginHost,
    private readonly messages: Messages,
    private readonly i18n: Translator,
    private readonly loadUnlisted: () => Promise<Slice[]> = async () => [],
  ) {
    makeObservable<OpenModel, 'edited'>(this, {
      edited: computed,
      state: observableRef,
      record: observableRef,
      saved: observableRef,
      revision: observableRef,
      noteRecord: action,
      dirty: computed,
      open: action,
      close: action,
      rebase: action,
    });
  }

  get scene(): Scene | undefined {
    return this.state.is === 'open' ? this.state.scene : undefined;
  }

  /** The source of the variant on screen. */
  get source(): SourceFacts | undefined {
    return this.state.is === 'open' ? this.state.sources.get(this.state.scene.source) : undefined;
  }

  get id(): string | undefined {
    return this.state.is === 'closed' ? undefined : this.state.id;
  }

  get writable(): boolean {
    return this.session.has('modelW');
  }

  get dirty(): boolean {
    return this.edited || this.typed.any || this.editsUnderWay.size > 0;
  }

  get unsavedForms(): Form[] {
    return [...this.forms].filter(({ dirty }) => dirty);
  }

  /** Someone else has saved the model since it was loaded. */
  get outdated(): boolean {
    return this.record !== undefined && this.record.revision > this.revision;
  }

  private get edited(): boolean {
    return this.scene !== undefined && !compareStructural(this.scene.document, this.saved);
  }

  /** A plugin that is off still has its say in the product's size, and in what a replacement keeps. */
  private get slices(): Slice[] {
    const known = this.plugins.known.flatMap(({ plugin }) => plugin?.slices ?? []);
    const all = [...this.plugins.all('slices'), ...known, ...this.unlisted];
    return all.filter((slice, at) => all.findIndex(({ key }) => key === slice.key) === at);
  }

  /** The settings of the variant on screen, under the specification's names. */
  get settings(): Fields {
    return this.scene ? readSettings(this.scene.document, this.plugins.all('slices'), this.scene.variant) : {};
  }

  get name(): string {
    const listing = this.scene && readListing(this.scene.document, this.plugins.all('slices'), 0);
    return listing?.name ?? this.record?.name ?? '';
  }

  /** A model that fails to load has no scene, so nothing can be saved over its real settings. */
  open(id: string, variant = 0): void {
    const loading: OpenState = { is: 'loading', id };
    this.close();
    this.state = loading;
    const load = async (): Promise<void> => {
      const stored = await this.api.call(getScene, { params: { uuid: id } });
      const { model, document } = stored;
      const keys = [document, ...document.variants].flatMap(({ slices }) => Object.keys(slices));
      if (keys.some((key) => !this.slices.some((slice) => slice.key === key)))
        this.unlisted = await this.loadUnlisted();
      const sources: Sources = new Map([[undefined, firstSourceOf(stored)], ...Object.entries(stored.sources)]);
      const scene = new Scene(document, (name) => sources.get(name)!.facts, {
        variant: variant || defaultVariantOf(document),
        slices: () => this.slices,
        onLoss: (what) => this.messages.show('info', this.i18n.optional(what, this.i18n.t('model.stale'))),
      });
      if (this.state !== loading) return;
      runInAction(() => {
        this.setSaved(model, document);
        this.state = { is: 'open', id, scene, sources };
      });
    };
    this.waitFor(
      load().catch((error: unknown) =>
        runInAction(() => this.state === loading && (this.state = { is: 'failed', id, error: toMessage(error) })),
      ),
    );
  }

  /** True when nothing would be lost, or the user agrees to lose it. */
  async mayClose(): Promise<boolean> {
    const { t } = this.i18n;
    const question = {
      title: t('model.discard'),
      text: t('model.discard.about', { name: this.name }),
      accept: t('model.discard.accept'),
      dangerous: true,
    };
    if (!this.dirty) return true;
    if (!(await this.messages.confirm(question))) return false;
    // Revert to the saved document, so that crash recovery drops its copy of the edits.
    this.typed.clear();
    if (this.saved) this.scene?.replace('model.reload', this.saved);
    return true;
  }

  close(): void {
    this.state = { is: 'closed' };
    this.record = this.saved = undefined;
    this.editsUnderWay.clear();
    this.typed.clear();
  }

  /** Makes `loaded` also wait for `work`, such as the first frame or an upload that will open a model. */
  waitFor(work: Promise<unknown>): void {
    const settled = work.catch(() => undefined).finally(() => this.awaited.delete(settled));
    this.awaited.add(settled);
  }

  /** For an edit that takes time, such as another unit. It counts as unsaved meanwhile, and a save waits for it. */
  async editing(work: Promise<void>): Promise<void> {
    runInAction(() => this.editsUnderWay.add(work));
    await work.finally(action(() => this.editsUnderWay.delete(work)));
  }

  async loaded(): Promise<void> {
    while (this.awaited.size) await Promise.all(this.awaited);
  }

  /** Also saves the text that is still in a field. Rejects if some of it is refused, and with a 409 if someone else saved meanwhile. */
  save(): Promise<void> {
    const { state } = this;
    const send = async (): Promise<void> => {
      if (state.is !== 'open' || state !== this.state) return;
      await Promise.all(this.editsUnderWay);
      const refusal = await this.typed.commitAll();
      if (state === this.state && this.edited) {
        const { document } = state.scene;
        const body = { revision: this.revision, document };
        const model = await this.api.call(saveScene, { params: { uuid: state.id }, body });
        if (state === this.state) runInAction(() => this.setSaved(model, document));
      }
      if (refusal) throw new MessageError(refusal);
    };
    const saved = this.saving.then(send);
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  /** Resolves once the saves that are under way have ended. */
  saves(): Promise<unknown> {
    return this.saving;
  }

  /** Fetches the sources that were added since the model was opened. Call it before a document refers to one. */
  async refreshSources(): Promise<Stored | undefined> {
    const { state } = this;
    if (state.is !== 'open') return undefined;
    const stored = await this.api.call(getScene, { params: { uuid: state.id } });
    for (const [name, source] of Object.entries(stored.sources))
      if (!state.sources.has(name)) state.sources.set(name, source);
    return stored;
  }

  /** Bases the edits on a version that someone else saved, so that the next Save overwrites it. */
  rebase(stored: Stored): void {
    const { model, document } = stored;
    const { state } = this;
    if (state.is !== 'open' || state.id !== model.id) return;
    this.setSaved(model, document);
    const first = firstSourceOf(stored);
    if (state.sources.get(undefined)?.file === first.file) return;
    state.sources.set(undefined, first);
    this.state = { ...state };
  }

  /** Fetches a model's record again, such as after publishing it. */
  async refresh(id: string): Promise<Model> {
    const model = await this.api.call(getModel, { params: { uuid: id } });
    this.noteRecord(model);
    return model;
  }

  /** An answer that was on its way during a save is ignored. */
  noteRecord(model: Model): void {
    if (this.id === model.id && model.revision >= (this.record?.revision ?? 0)) this.record = model;
  }

  private setSaved(model: Model, document: SceneDocument): void {
    this.record = model;
    this.revision = model.revision;
    this.saved = document;
    this.scene?.reserve(document);
  }
}

export const OPEN_MODEL = token<OpenModel>('open-model');
