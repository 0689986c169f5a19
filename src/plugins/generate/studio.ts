import { action, compareStructural, makeObservable, observableRef, reaction } from 'mobx';
import { previewGeneration } from '../../contracts/api/generation';
import { cancelUpload } from '../../contracts/api/uploads';
import { parseSize, variantNameOf, type Size, type SizeProblem } from '../../contracts/dimensions';
import { nameFromPath } from '../../contracts/files';
import {
  DEFAULT_OPTIONS,
  type Generation,
  type Kind,
  type Note,
  type Options,
  type Recipe,
} from '../../contracts/generation';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { messageOf, token, type Disposable } from '../../core';
import type { Api, ChosenFile, Session } from '../../services';
import type { Orders } from './orders';

/** Typing comes in runs, so the preview waits for a pause. */
const PAUSE_MS = 250;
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
  /** The id under which the server holds the photo. */
  upload?: Promise<string>;
  /** `notes` go by the text of their size. An `example` is of no size that the user gave. */
  preview?: { glb: string; wall: boolean; example?: Size; notes: Record<string, Note[]> };
  drawing?: boolean;
  /** Why there is no preview, and why the last order failed. */
  previewError?: string;
  error?: string;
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

export function readRow({ text }: SizeRow, kind: Kind): { size?: Size; problem?: SizeProblem | 'needsHeight' } {
  const reading = text.trim() ? parseSize(text) : { size: undefined };
  return kind === 'furniture' && reading.size && !reading.size.height ? { problem: 'needsHeight' } : reading;
}

/** One product on its way from a photo to a model. */
export class Studio implements Disposable {
  form = BLANK;
  work: Work = {};
  /** What a drop or a file field hands to the command that takes it. */
  chosen: ChosenFile[] = [];
  private uploads = 0;
  private drawing?: AbortController;
  private readonly stops: (() => void)[];

  constructor(
    private readonly api: Api,
    private readonly session: Session,
    private readonly orders: Orders,
  ) {
    makeObservable<Studio, 'note'>(this, {
      form: observableRef,
      work: observableRef,
      set: action,
      note: action,
      clear: action,
    });
    this.stops = [
      reaction(
        () => this.work.upload && { id: this.uploads, ...this.previewRequest() },
        () => void this.draw(),
        { equals: compareStructural, delay: PAUSE_MS },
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
    this.stage(photo);
  }

  /** By default the next product starts with this one's kind, look and sizes, as a shop's next product tends to. */
  clear(
    form: Form = {
      ...this.form,
      name: '',
      productUrl: '',
      sizes: this.form.sizes.map(({ text }) => ({ text, sku: '' })),
    },
  ): void {
    this.drawing?.abort();
    // Should this fail, the server sweeps the photo up.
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
    this.note({ making: true, drawing: false, error: undefined });
    try {
      const upload = await this.work.upload!.catch(() => this.stage(photo));
      const placed = await this.orders.place({ upload, name, productUrl, recipe, publish });
      // The provider takes minutes, and the next product need not wait for it.
      const generation = form.kind === 'furniture' ? placed : await this.orders.ended(placed);
      if (generation.state === 'failed') {
        this.stage(photo);
        throw new Error(generation.error);
      }
      this.note({ upload: undefined });
      this.clear();
      this.note({ made: { ...generation, name, published: publish } });
      if (generation.state === 'working') this.follow(generation);
      return generation;
    } catch (error) {
      this.note({ making: false, error: messageOf(error) });
      throw error;
    }
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.drawing?.abort();
  }

  private note(change: Work): void {
    this.work = { ...this.work, ...change };
  }

  private follow(placed: Generation): void {
    const show = (ended: Generation): void => {
      const { made } = this.work;
      if (made?.reference === placed.reference) this.note({ made: { ...made, ...ended } });
    };
    // Notifications tell of its end too, so a wait that breaks off loses nothing.
    this.orders.ended(placed).then(show, () => undefined);
  }

  private stage(photo: ChosenFile): Promise<string> {
    const upload = this.orders.send(photo);
    this.uploads++;
    this.note({ photo, upload, drawing: true });
    upload.catch(
      (error: unknown) => this.work.upload === upload && this.note({ drawing: false, previewError: messageOf(error) }),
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
    if (!request || !upload) return this.note({ preview: undefined, drawing: false, previewError: undefined });
    const { signal } = (this.drawing = new AbortController());
    const { recipe, show, texts } = request;
    this.note({ drawing: true });
    try {
      const body = { companyId: this.session.companyId, upload: await upload, recipe, show };
      const { glb, notes } = await this.api.call(previewGeneration, { body }, { signal, background: true });
      const example = texts.length ? undefined : recipe.sizes[0]!.size;
      const preview = {
        glb,
        wall: recipe.kind === 'wall-art',
        example,
        notes: Object.fromEntries(texts.map((text, at) => [text, notes[at] ?? []])),
      };
      if (!signal.aborted) this.note({ preview, drawing: false, previewError: undefined });
    } catch (error) {
      if (!signal.aborted) this.note({ preview: undefined, drawing: false, previewError: messageOf(error) });
    }
  }
}

export const STUDIO = token<Studio>('generate.studio');
