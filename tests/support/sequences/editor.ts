// One member's editor without its page: the real scene and edits, beside the draft that the member believes they have.
import { isDeepStrictEqual as same } from 'node:util';
import { expect } from 'vitest';
import { argumentsOf, readSettings, reconvertSource, Scene, variantIndices } from '../../../src/core';
import { replaceSource } from '../../../src/plugins/variants/model';
import { withSource } from './reference';

export class Editor {
  sources = new Map();
  /** The believed draft of each document in the history. They are told apart by position, since a merge rewrites them. */
  drafts = [];
  scene;
  saved;
  revision;

  constructor(
    public user,
    private world,
  ) {}

  get draft() {
    return this.drafts[this.scene.history.position];
  }

  get dirty() {
    return !same(this.scene.document, this.saved);
  }

  call = (method, path, body?) => this.user.api(method, `/model/${this.world.id}${path}`, body);

  async fetch() {
    const { first, sources, ...stored } = (await this.call('GET', '/scene')).body;
    for (const [name, source] of [[undefined, first ?? stored], ...Object.entries(sources)])
      this.sources.set(name, source);
    return stored;
  }

  async open() {
    const { model, document } = await this.fetch();
    this.scene = new Scene(document, (name) => this.sources.get(name).facts, { slices: () => this.world.slices });
    Object.assign(this, { drafts: [this.world.reference.saved], saved: document, revision: model.revision });
  }

  indexOf(name) {
    const { document } = this.scene;
    return variantIndices(document).find(
      (index) => readSettings(document, this.world.slices, index).variantName === name,
    );
  }

  /** Makes `change` one undo step, after which the member believes that they have `draft`. */
  step(draft, change) {
    const { history } = this.scene;
    const { position } = history;
    const before = this.scene.document;
    change();
    const after = this.scene.document;
    history.jump(position);
    if (after === before) return;
    this.scene.replace('step', after);
    this.drafts = [...this.drafts.slice(0, position + 1), draft];
  }

  run(edit, input) {
    const { variant, ...args } = argumentsOf(edit).parse(input);
    this.scene.commit(edit, args, variant);
  }

  /** Shows a converted source in every variant: as another unit if its file is the one on screen, else as a new file. */
  async take(source) {
    await this.fetch();
    const { scene, sources } = this;
    const { document, slices, factsOf } = scene;
    const reconverted = source.side === this.draft.source.side;
    const named = (name) => ({ ...sources.get(name), name });
    const changed = reconverted
      ? reconvertSource(document, slices, named(scene.source), named(source.id))
      : replaceSource(document, slices, { source: source.id, variants: variantIndices(document), factsOf });
    this.step(withSource(this.draft, source, reconverted), () => scene.replace('take', changed.document));
  }

  /** Bases the edits on the other's save, and shows that unless the member keeps their own. */
  async settle(keep) {
    const { model, document } = await this.fetch();
    this.scene.makeRoomFor(document);
    if (keep === 'theirs') this.step(this.world.reference.saved, () => this.scene.replace('theirs', document));
    Object.assign(this, { saved: document, revision: model.revision });
  }

  /** Returns false if the member took the other's save in place of their own. */
  async save(keep) {
    const { reference } = this.world;
    if (!this.dirty) return true;
    const { document } = this.scene;
    const { status, body } = await this.call('PUT', '/scene', { revision: this.revision, document });
    expect([status, body.code]).toEqual(
      this.revision === reference.revision ? [200, undefined] : [409, 'model.savedElsewhere'],
    );
    if (status === 409) {
      await this.settle(keep);
      return keep === 'mine' && this.save(keep);
    }
    reference.save(this.draft);
    this.scene.reserve(document);
    Object.assign(this, { saved: document, revision: body.revision });
    return true;
  }
}
