import { action, compareStructural, makeObservable, observableRef, reaction } from 'mobx';
import { previewGeneration } from './contract/endpoints';
import { cancelUpload } from '../../contracts/api/uploads';
import { parseSize, variantNameOf, type Size } from './contract/dimensions';
import { nameFromPath } from '../../contracts/files';
import { DEFAULT_OPTIONS, type Generation, type Kind, type Options, type Recipe } from './contract/generation';
import { sizeMessages } from './contract/messages';
import { MessageError, toMessage, type Message } from '../../contracts/message';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { token, type Disposable } from '../../core';
import type { Api, ChosenFile, Session } from '../../services';
import type { Orders } from './orders';

/** The preview waits for a pause in typing. */
const DEBOUNCE_MS = 250;
/** What the preview shows until a size is given. */
const EXAMPLES: Record<Exclude<Kind, 'furniture'>, Size> = {
  rug: { width: 1.6, length: 2.3 },
  'wall-art': { width: 0.5, length: 0.7 },
};

export interface SizeRow {
  text: string;
  sku: string;
}

export interface Form extends Options {
  kind: Kind;
  name: string;
  productUrl: string;
  publish: boolean;
  sizes: SizeRow[];
  /** The row that the preview shows. */
  shown: number;
}

interface Work {
  photo?: ChosenFile;
  /** The id of the photo's upload. */
  upload?: Promise<string>;
  /** `notes` are keyed by the text of their size. `example` is the size shown until the user gives one. */
  preview?: { glb: string; wall: boolean; example?: Size; notes: Record<string, Message[]> };
  drawing?: boolean;
  previewError?: Message;
  /** Why the last order failed. */
  error?: Message;
  making?: boolean;
  made?: Generation & { name: string; published: boolean };
}

const BLANK: Form = {
  ...DEFAULT_OPTIONS,
  kind: 'rug',
  name: '',
  productUrl: '',
  publish: false,
  sizes: [{ text: '', sku: '' }],
  shown: 0,
};

export function readRow({ text, sku }: SizeRow, kind: Kind): { size?: Size; problem?: Message } {
  if (!text.trim() && sku.trim()) return { problem: sizeMessages.skuWithoutSize() };
  const reading = text.trim() ? parseSize(text) : { size: undefined };
  return kind === 'furniture' && reading.size && !reading.size.height
    ? { problem: sizeMessages.needsHeight() }
    : reading;
}

/** The form that makes one model from a photo. */
export class Studio implements Disposable {
  form = BLANK;
  work: Work = {};
  /** Files from a drop or a file input. A command's arguments are JSON, so it reads them from here. */
  chosen: ChosenFile[] = [];
  private uploads = 0;
  private drawing?: AbortController;
  private readonly stops: (() => void)[];

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly orders: Orders,
  ) {
    makeObservable<Studio, 'update'>(this, {
      form: observableRef,
      work: observableRef,
      set: action,
      update: action,
      clear: action,
    });
    this.stops = [
      reaction(
        () => this.work.upload && { id: this.uploads, ...this.previewRequest() },
        () => void this.draw(),
        { equals: compareStructural, delay: DEBOUNCE_MS },
      ),
      reaction(
        () => session.user?.companyId,
        () => this.clear(BLANK),
      ),
    ];
  }

  get recipe(): Recipe {
    const { kind, turn, shape, background, style, frame, mat, orientation } = this.form;
    const sizes = this.form.sizes.flatMap((row) => {
      const { size } = readRow(row, kind);
      return size ? [{ size, name: variantNameOf(row.text, size), sku: row.sku }] : [];
    });
    return { kind, turn, shape, background, style, frame, mat, orientation, sizes };
  }

  set(change: Partial<Form>): void {
    this.form = { ...this.form, ...change };
  }

  take(photo: ChosenFile): void {
    const { photo: before } = this.work;
    const named = this.form.name && this.form.name !== (before && nameFromPath(before.path));
    this.clear({
      ...this.form,
      turn: 0,
      name: named ? this.form.name : nameFromPath(photo.path).slice(0, MAX_NAME_LENGTH),
    });
    this.upload(photo);
  }

  /** By default it keeps the kind, look and sizes, which a shop's next product often shares. */
  clear(
    form: Form = {
      ...this.form,
      name: '',
      productUrl: '',
      sizes: this.form.sizes.map(({ text }) => ({ text, sku: '' })),
    },
  ): void {
    this.drawing?.abort();
    // If this fails, the server's sweep deletes the photo.
    void this.work.upload
      ?.then((uuid) => this.api.call(cancelUpload, { params: { uuid } }, { background: true }))
      .catch(() => undefined);
    this.form = form;
    this.work = {};
  }

  async make(): Promise<Generation> {
    const { form, recipe } = this;
    const { name, productUrl } = form;
    const photo = this.work.photo!;
    const publish = form.publish && form.kind !== 'furniture';
    this.drawing?.abort();
    this.update({ making: true, drawing: false, error: undefined });
    try {
      const upload = await this.work.upload!.catch(() => this.upload(photo));
      const placed = await this.orders.place({ upload, name, productUrl, recipe, publish });
      // The provider takes minutes, and the next product need not wait for it.
      const generation = form.kind === 'furniture' ? placed : await this.orders.ended(placed);
      if (generation.state === 'failed') {
        this.upload(photo);
        throw new MessageError(generation.errorDetail!);
      }
      this.update({ upload: undefined });
      this.clear();
      this.update({ made: { ...generation, name, published: publish } });
      if (generation.state === 'working') this.follow(generation);
      return generation;
    } catch (error) {
      this.update({ making: false, error: toMessage(error) });
      throw error;
    }
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.drawing?.abort();
  }

  private update(change: Work): void {
    this.work = { ...this.work, ...change };
  }

  private follow(placed: Generation): void {
    const show = (ended: Generation): void => {
      const { made } = this.work;
      const published =
        made?.published === true && !ended.warningDetails.some(({ code }) => /^(sku|publish)\.(?!noUsdz)/.test(code));
      if (made?.reference === placed.reference) this.update({ made: { ...made, ...ended, published } });
    };
    // A notification reports the result too, so a failed wait can be ignored.
    this.orders.ended(placed).then(show, () => undefined);
  }

  private upload(photo: ChosenFile): Promise<string> {
    const upload = this.orders.send([photo]);
    this.uploads++;
    this.update({ photo, upload, drawing: true });
    upload.catch(
      (error: unknown) =>
        this.work.upload === upload && this.update({ drawing: false, previewError: toMessage(error) }),
    );
    return upload;
  }

  private previewRequest(): { recipe: Recipe; show: number; texts: string[] } | undefined {
    const { recipe, form } = this;
    if (recipe.kind === 'furniture') return undefined;
    const rows = form.sizes.filter((row) => readRow(row, form.kind).size);
    const sizes = rows.length ? recipe.sizes.map(({ size }) => ({ size })) : [{ size: EXAMPLES[recipe.kind] }];
    return {
      recipe: { ...recipe, sizes },
      show: Math.max(0, rows.indexOf(form.sizes[form.shown]!)),
      texts: rows.map(({ text }) => text),
    };
  }

  private async draw(): Promise<void> {
    this.drawing?.abort();
    const request = this.previewRequest();
    const { upload } = this.work;
    if (!request || !upload) return this.update({ preview: undefined, drawing: false, previewError: undefined });
    const { signal } = (this.drawing = new AbortController());
    const { recipe, show, texts } = request;
    this.update({ drawing: true });
    try {
      const body = { companyId: this.session.companyId, upload: await upload, recipe, show };
      const { glb, noteDetails } = await this.api.call(previewGeneration, { body }, { signal, background: true });
      const example = texts.length ? undefined : recipe.sizes[0]!.size;
      const preview = {
        glb,
        wall: recipe.kind === 'wall-art',
        example,
        notes: Object.fromEntries(texts.map((text, at) => [text, noteDetails[at] ?? []])),
      };
      if (!signal.aborted) this.update({ preview, drawing: false, previewError: undefined });
    } catch (error) {
      if (!signal.aborted) this.update({ preview: undefined, drawing: false, previewError: toMessage(error) });
    }
  }
}

export const STUDIO = token<Studio>('generate.studio');
