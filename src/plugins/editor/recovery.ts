import { action, compareStructural, makeObservable, observableRef, reaction, runInAction } from 'mobx';
import { Disposables, token, upgradeDocument, type Disposable, type Scene } from '../../core';
import type { Messages, OpenModel, Session, Translator } from '../../services';
import { mergeDocuments } from './merge';
import { abandonedEdits, removeEdits, lockKey, storeEdits, newKey, type StoredEdits } from './unsaved-store';

interface Needs {
  model: OpenModel;
  session: Session;
  messages: Messages;
  i18n: Translator;
}

/** Keeps the open model's unsaved edits in the browser, and finds those that an earlier visit left there. */
export class Recovery implements Disposable {
  private found: StoredEdits[] = [];
  private postponed: string[] = [];
  /**
   * The storage key of the open scene's edits. It is chosen on opening, so it still works after the session expires.
   */
  private current?: { scene: Scene; key: string; release(): void; warned?: boolean };
  private readonly disposables = new Disposables();

  constructor(private readonly needs: Needs) {
    const { model, session } = needs;
    makeObservable<Recovery, 'found' | 'postponed'>(this, {
      found: observableRef,
      postponed: observableRef,
      drop: action,
      postpone: action,
    });
    this.disposables.add(
      reaction(
        () => [model.scene?.document, model.saved, model.typed.all],
        () => this.record(),
      ),
    );
    this.disposables.add(
      reaction(
        () => [session.user?.sub, model.scene],
        () => void this.search(),
        { fireImmediately: true },
      ),
    );
    this.disposables.add(() => this.current?.release());
  }

  /** The newest edits of the open model or, while none is open, of any. */
  get latest(): StoredEdits | undefined {
    const { id } = this.needs.model;
    return this.found.find(({ model }) => model === (id ?? model));
  }

  get offered(): StoredEdits | undefined {
    const { latest } = this;
    return latest && !this.postponed.includes(latest.key) ? latest : undefined;
  }

  drop({ key }: StoredEdits): void {
    removeEdits(key);
    this.found = this.found.filter((edits) => edits.key !== key);
  }

  postpone(): void {
    this.postponed = this.needs.model.id
      ? [...this.postponed, this.latest?.key ?? '']
      : this.found.map(({ key }) => key);
  }

  dispose(): void {
    this.disposables.dispose();
  }

  private record(): void {
    const { model, session, messages, i18n } = this.needs;
    const { scene, saved, id } = model;
    if (this.current?.scene !== scene) {
      this.current?.release();
      const key = session.user && newKey(session.user.sub);
      this.current = scene && key ? { scene, key, release: lockKey(key) } : undefined;
    }
    const { current } = this;
    if (!current || !saved || !id) return;
    if (!model.dirty) return removeEdits(current.key);
    const unsaved = {
      model: id,
      name: model.name,
      time: Date.now(),
      base: saved,
      ...model.typed.applyTo(current.scene.document),
    };
    if (storeEdits(current.key, unsaved) || current.warned) return;
    current.warned = true;
    messages.show('warning', i18n.t('recovery.noRoom'));
  }

  private async search(): Promise<void> {
    const { session, model } = this.needs;
    const user = session.user?.sub;
    const scene = model.scene;
    const all = user ? await abandonedEdits(user) : [];
    if (user !== session.user?.sub || scene !== model.scene) return;
    const others = all.filter(({ key }) => key !== this.current?.key);
    runInAction(() => {
      this.found = others;
      if (scene) this.postponed = [];
      for (const edits of others) if (this.isSaved(edits)) this.drop(edits);
    });
  }

  /** Whether the server already has these edits, as when the tab closed between a Save and its response. */
  private isSaved({ model: id, base, document, refused }: StoredEdits): boolean {
    const { model } = this.needs;
    if (id !== model.id || refused.length || !model.saved || !model.scene) return false;
    const { slices } = model.scene;
    const merged = mergeDocuments(
      { base: upgradeDocument(base, slices), mine: upgradeDocument(document, slices), theirs: model.saved },
      slices,
    );
    return compareStructural(merged.document, model.saved);
  }
}

export const RECOVERY = token<Recovery>('editor.recovery');
