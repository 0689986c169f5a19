import { action, compareStructural, computed, makeObservable, observableRef, runInAction } from 'mobx';
import type { EndpointResult } from '../contracts/api/endpoint';
import { getModel, getScene, saveScene, type SourceFacts } from '../contracts/api/models';
import type { SceneDocument } from '../contracts/document';
import { toMessage, type Message } from '../contracts/message';
import type { Model } from '../contracts/model';
import { readSettings, Scene, token, type Fields, type PluginHost, type Workspace } from '../core';
import type { Api } from './api';
import type { Translator } from './i18n';
import type { Messages } from './messages';
import type { Session } from './session';

/** Every converted model that a variant may show, by name. The first upload's name is `undefined`. */
type Sources = Map<string | undefined, SourceFacts>;

/** The model as the server has it. */
export type Stored = EndpointResult<typeof getScene>;

export type OpenState =
  | { is: 'closed' }
  | { is: 'loading'; id: string }
  | { is: 'failed'; id: string; error: Message }
  | { is: 'open'; id: string; scene: Scene; sources: Sources };

export function editorPath({ id, fileTypes }: Model, variant = 0, fresh = false): string {
  return `/editor/${fileTypes[0] === 'glb' ? 'glb' : 'gltf'}/${id}/${variant}/${fresh}`;
}

/** The one model that the editor's panels and commands work on. */
export class OpenModel implements Workspace {
  state: OpenState = { is: 'closed' };
  /** The record as the server last gave it. */
  record: Model | undefined = undefined;
  /** The stored document that the edits build on. */
  saved: SceneDocument | undefined = undefined;
  /** The revision that the edits are based on. Only this editor's own loads and saves change it. */
  private revision = 0;
  private saving: Promise<unknown> = Promise.resolve();
  private readonly awaited = new Set<Promise<unknown>>();

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly plugins: PluginHost,
    private readonly messages: Messages,
    private readonly i18n: Translator,
  ) {
    makeObservable(this, {
      state: observableRef,
      record: observableRef,
      saved: observableRef,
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
    return this.scene !== undefined && !compareStructural(this.scene.document, this.saved);
  }

  /** The record shows that someone else has saved the model since it was loaded. */
  get outdated(): boolean {
    return this.record !== undefined && this.record.revision !== this.revision;
  }

  /** The settings of the variant on screen, under the specification's names. */
  get settings(): Fields {
    return this.scene ? readSettings(this.scene.document, this.plugins.all('slices'), this.scene.variant) : {};
  }

  get name(): string {
    return (this.settings.name as string | undefined) ?? this.record?.name ?? '';
  }

  /** A model that fails to load has no scene, so nothing can be saved over its real settings. */
  open(id: string, variant = 0): void {
    const loading: OpenState = { is: 'loading', id };
    this.close();
    this.state = loading;
    const load = async (): Promise<void> => {
      const { model, document, sources: extra, ...first } = await this.api.call(getScene, { params: { uuid: id } });
      const sources: Sources = new Map([[undefined, first], ...Object.entries(extra)]);
      const scene = new Scene(document, (name) => sources.get(name)!.facts, variant);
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
    if (this.saved) this.scene?.replace('model.reload', this.saved);
    return true;
  }

  close(): void {
    this.state = { is: 'closed' };
    this.record = this.saved = undefined;
  }

  /** Makes `loaded` also wait for `work`, such as the first frame or an upload that will open a model. */
  waitFor(work: Promise<unknown>): void {
    const settled = work.catch(() => undefined).finally(() => this.awaited.delete(settled));
    this.awaited.add(settled);
  }

  async loaded(): Promise<void> {
    while (this.awaited.size) await Promise.all(this.awaited);
  }

  /** Rejects with a 409 when someone else saved meanwhile. */
  save(): Promise<void> {
    const { state } = this;
    const send = async (): Promise<void> => {
      if (state.is !== 'open' || state !== this.state || !this.dirty) return;
      const params = { uuid: state.id };
      const { document } = state.scene;
      const model = await this.api.call(saveScene, { params, body: { revision: this.revision, document } });
      if (state === this.state) runInAction(() => this.setSaved(model, document));
    };
    const saved = this.saving.then(send);
    this.saving = saved.catch(() => undefined);
    return saved;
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
  rebase({ model, document, file, facts, conversion }: Stored): void {
    const { state } = this;
    if (state.is !== 'open' || state.id !== model.id) return;
    this.setSaved(model, document);
    if (state.sources.get(undefined)?.file === file) return;
    state.sources.set(undefined, { file, facts, conversion });
    this.state = { ...state };
  }

  /** Fetches a model's record again, such as after publishing it. */
  async refresh(id: string): Promise<Model> {
    const model = await this.api.call(getModel, { params: { uuid: id } });
    if (this.id === id) runInAction(() => (this.record = model));
    return model;
  }

  private setSaved(model: Model, document: SceneDocument): void {
    this.record = model;
    this.revision = model.revision;
    this.saved = document;
  }
}

export const OPEN_MODEL = token<OpenModel>('open-model');
