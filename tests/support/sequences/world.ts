// One pushed model on a real server, with two members who work on it, and the checks against the reference.
import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { holdJobs } from '../catalogue';
import { PATIENT } from '../patience';
import { plinth } from '../plinth-process';
import { rounded } from '../pipeline';
import { editDocument } from '../viewer';
import { Editor } from './editor';
import { namesIn, Reference } from './reference';

/** OBJ has no unit, so any may be chosen for it. */
const wedge = (side) => `v 0 0 0\nv ${side} 0 0\nv 0 ${side} 0\nv 0 0 ${side}\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n`;
const OFTEN = { ...PATIENT, interval: 20 };

export class World {
  collection = randomUUID();
  count = 0;
  pushedSide = 20;
  /** Set while the model's jobs are held. */
  letGo;
  /** A source that was converted before the jobs were held. */
  spare;
  /** The name of each index that was ever saved, and the name of each poster that was ever live. */
  names = new Map();
  posters = new Map();
  id;
  editors;
  reference;
  server;
  owner;
  slices;

  constructor(private shop) {
    Object.assign(this, { server: shop.server, owner: shop.users[0], slices: shop.slices });
  }

  async start() {
    await this.push('--draft');
    const pushed = await this.owner.api('GET', `/pushed/${this.owner.companyId}?collection=${this.collection}`);
    this.id = pushed.body.items[0].modelId;
    await editDocument(this.owner, this.id, ({ variants }, slice) => {
      variants[0].slices.variant = slice({ variantName: 'V0' });
    });
    const source = { side: this.pushedSide, unit: 'cm', id: 'first' };
    this.reference = new Reference({ source, altText: '', variants: [{ name: 'V0', sku: '', typed: undefined }] });
    this.reference.revision = 1;
    this.editors = this.shop.users.map((user) => new Editor(user, this));
    await Promise.all(this.editors.map((editor) => editor.open()));
    await this.check();
    return this;
  }

  async end() {
    await this.owner.api('DELETE', `/model/${this.id}/ALL`);
    await this.letGo?.();
  }

  push(...flags) {
    const folder = join(this.shop.folder, this.collection);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'wedge.obj'), wedge(this.pushedSide));
    return plinth(['push', folder, '--unit', 'cm', ...flags], {
      PLINTH_URL: this.server.url,
      PLINTH_API_KEY: this.shop.key,
    });
  }

  async convert(side, unit) {
    await this.owner.stage({ 'wedge.obj': wedge(side) }, this.id);
    const { body } = await this.owner.api('POST', `/model/${this.id}/source`, { unit });
    expect(await this.owner.finish(body.jobId)).toMatchObject({ state: 'done' });
    return { side, unit, id: body.source };
  }

  async hold() {
    this.letGo = await holdJobs(this.server, this.owner, this.id);
  }

  /** Waits until a batch has made its edits, and asked for whatever else it does. */
  async follow({ status, body }) {
    expect(status).toBe(200);
    await vi.waitUntil(async () => !(await this.owner.api('GET', `/batch/${body.id}`)).body.counts.waiting, OFTEN);
  }

  async runJobs() {
    if (this.letGo) return;
    const unfinished = `select id from jobs where model_id = '${this.id}' and state in ('queued', 'running')`;
    await vi.waitUntil(async () => !(await this.server.sql(unfinished)).length, OFTEN);
    this.reference.runJobs();
  }

  /** An index means one variant for ever. */
  noteName(index, name) {
    expect([index, name]).toEqual([index, this.names.get(index) ?? name]);
    this.names.set(index, name);
  }

  async checkVisitors() {
    const { seen } = this.reference;
    const cdn = `${this.server.url}/cdn/${this.owner.companyId}`;
    const response = await fetch(`${cdn}/${this.id}/release.json`);
    const release = response.ok ? await response.json() : undefined;
    const looks = release?.variants.map(({ name, sku, size, slices }) => ({
      name,
      sku,
      altText: (slices.details ?? release.slices.details).value.altText,
      width: rounded(size)[0],
    }));
    expect(looks).toEqual(seen?.map((look) => ({ ...look, width: rounded([look.width])[0] })));

    for (const { index, name, sku, parts } of release?.variants ?? []) {
      this.noteName(index, name);
      this.posters.set(parts.poster.file, name);
      const found = sku && (await (await fetch(`${cdn}/find.json?${new URLSearchParams({ sku })}`)).json());
      expect(found).toEqual(sku && { model: this.id, variant: index });
    }
    for (const [file, name] of this.posters) {
      const isLive = release?.variants.some(({ parts }) => parts.poster.file === file) ?? false;
      if (!isLive && namesIn(seen ?? []).includes(name)) continue;
      expect([name, (await fetch(`${cdn}/${this.id}/parts/${file}`, { method: 'HEAD' })).ok]).toEqual([name, isLive]);
    }
  }

  async checkLibrary() {
    const { saved, revision, live } = this.reference;
    const { model, document } = (await this.owner.api('GET', `/model/${this.id}/scene`)).body;
    for (const { index, slices } of document.variants) this.noteName(index, slices.variant.value.variantName);
    expect([
      model.revision,
      model.variantInfo.map(({ index, heldBack = false }) => [this.names.get(index), heldBack]),
    ]).toEqual([revision, namesIn(saved.variants).map((name) => [name, live?.heldBack.includes(name) ?? false])]);
  }

  async check() {
    await this.runJobs();
    await this.checkVisitors();
    if (!this.reference.deleted) await this.checkLibrary();
  }
}
