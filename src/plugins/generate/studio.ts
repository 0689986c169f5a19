import { action, compareStructural, makeObservable, observableRef, reaction } from 'mobx';
import { cancelUpload } from '../../contracts/api/uploads';
import { nameFromPath } from '../../contracts/files';
import { MessageError, toMessage, type Message } from '../../contracts/message';
import { MAX_NAME_LENGTH } from '../../contracts/model';
import { token, type Disposable } from '../../core';
import type { Api, ChosenFile, Session } from '../../services';
import type { Corners } from './contract/corners';
import type { Size } from './contract/dimensions';
import { previewGeneration } from './contract/endpoints';
import { optionsOf, type Generation, type Options } from './contract/generation';
import type { Note } from './contract/notes';
import type { Orders } from './orders';
import { doubtsOf, type Doubt } from './studio-doubts';
import {
  BLANK,
  changed,
  chosenOptions,
  previewRequestOf,
  recipeOf,
  withFreePath,
  type Form,
  type SizeRow,
} from './studio-form';

/** The preview waits for a pause in typing. */
const DEBOUNCE_MS = 250;

interface Preview {
  upload: string;
  glb: string;
  wall: boolean;
  /** The size shown until the user gives one. */
  example?: Size;
  /** By the place of their row. */
  notes: Record<number, Note[]>;
  doubts: Doubt[];
  found: Partial<Options>;
}

interface Work {
  photo?: ChosenFile;
  /** The id of the upload, once it holds all that is `staged`. */
  upload?: Promise<string>;
  staged?: ChosenFile[];
  preview?: Preview;
  drawing?: boolean;
  previewError?: Message;
  /** The photo whose corners are being marked: a row's own, or the product's. */
  marking?: { upload: string; path: string; row?: number };
  /** Why the last order failed. */
  error?: Message;
  making?: boolean;
  /** `publish` is what was asked for, and `published` what happened. */
  made?: Generation & { name: string; publish: boolean };
}

const ownPhotos = (sizes: SizeRow[]): ChosenFile[] => sizes.flatMap(({ photo }) => photo ?? []);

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
      take: action,
      update: action,
      clear: action,
    });
    this.stops = [
      reaction(
        () => this.work.upload && { id: this.uploads, ...previewRequestOf(this.form) },
        () => void this.draw(),
        { equals: compareStructural, delay: DEBOUNCE_MS },
      ),
      reaction(
        () => session.user?.companyId,
        () => this.clear(BLANK),
      ),
    ];
  }

  /** Those that the user chose, then what the photo shows, then the defaults. */
  get options(): Options {
    const chosen = chosenOptions(this.form);
    return optionsOf({ style: chosen.frame ? undefined : this.work.preview?.found.style, ...chosen });
  }

  get doubts(): Doubt[] {
    return (this.form.kind !== 'furniture' && this.work.preview?.doubts) || [];
  }

  set(change: Partial<Form>): void {
    this.form = changed(this.form, change);
    if (change.sizes && this.work.photo) this.stage();
  }

  setRow(row: number, change: Partial<SizeRow>): void {
    const sizes = this.form.sizes.map((each, at) => (at === row ? { ...each, ...change } : each));
    this.set({ sizes, shown: row });
  }

  take(chosen: ChosenFile): void {
    const { form } = this;
    const { photo: before } = this.work;
    const photo = withFreePath(chosen, ownPhotos(form.sizes));
    const named = form.name && form.name !== (before && nameFromPath(before.path));
    this.clear({
      ...form,
      corners: undefined,
      turn: undefined,
      background: before ? undefined : form.background,
      checked: false,
      name: named ? form.name : nameFromPath(photo.path).slice(0, MAX_NAME_LENGTH),
    });
    this.update({ photo });
    this.stage();
  }

  /** Gives a size a photo of its own, or takes that away. */
  setOwnPhoto(row: number, chosen: ChosenFile | undefined): void {
    this.setRow(row, { photo: chosen && withFreePath(chosen, this.photos), corners: undefined });
  }

  /** Opens the dialog on the row's own photo, or on the product's if it has none. */
  async startMarking(row?: number): Promise<void> {
    const own = row === undefined ? undefined : this.form.sizes[row]?.photo;
    const { path } = own ?? this.work.photo!;
    const upload = await this.sent();
    if (this.photos.some((photo) => photo.path === path)) this.update({ marking: { upload, path, row: own && row } });
  }

  stopMarking(): void {
    this.update({ marking: undefined });
  }

  /** Corners say which side is the top, so they take the place of a turn. */
  setCorners(corners: Corners | null, row?: number): void {
    if (row !== undefined && this.form.sizes[row]?.photo) this.setRow(row, { corners });
    else this.set({ corners, ...(corners && { turn: undefined }) });
    this.stopMarking();
  }

  /** By default it keeps the kind, look and sizes, which a shop's next product often shares. */
  clear(
    form: Form = {
      ...this.form,
      name: '',
      productUrl: '',
      corners: undefined,
      turn: undefined,
      background: undefined,
      checked: false,
      sizes: this.form.sizes.map(({ text }) => ({ text, sku: '' })),
    },
  ): void {
    this.drawing?.abort();
    this.discard();
    this.form = form;
    this.work = {};
  }

  async make(): Promise<Generation> {
    const { form } = this;
    const { name, productUrl, checked } = form;
    const publish = form.publish && form.kind !== 'furniture';
    this.drawing?.abort();
    this.update({ making: true, drawing: false, error: undefined });
    try {
      const upload = await this.sent();
      const placed = await this.orders.place({ upload, name, productUrl, recipe: recipeOf(form), publish, checked });
      // The provider takes minutes, and the next product need not wait for it.
      const generation = form.kind === 'furniture' ? placed : await this.orders.ended(placed);
      // The order has used the upload up.
      this.update({ upload: undefined, staged: undefined });
      if (generation.state === 'failed') {
        this.stage();
        throw new MessageError(generation.errorDetail!);
      }
      this.clear();
      this.update({ made: { ...generation, name, publish } });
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

  private get photos(): ChosenFile[] {
    return [this.work.photo ?? [], ownPhotos(this.form.sizes)].flat();
  }

  private update(change: Work): void {
    this.work = { ...this.work, ...change };
  }

  private follow(placed: Generation): void {
    const show = (ended: Generation): void => {
      const { made } = this.work;
      if (made?.reference === placed.reference) this.update({ made: { ...made, ...ended } });
    };
    // A notification reports the result too, so a failed wait can be ignored.
    this.orders.ended(placed).then(show, () => undefined);
  }

  /** If this fails, the server's sweep deletes the photos. */
  private discard(): void {
    void this.work.upload
      ?.then((uuid) => this.api.call(cancelUpload, { params: { uuid } }, { background: true }))
      .catch(() => undefined);
  }

  /** Makes the upload hold the form's photos and no other. A photo cannot leave an upload, so that takes a new one. */
  private stage(): void {
    const { photos } = this;
    const { upload: before, staged = [] } = this.work;
    const added = photos.filter((photo) => !staged.includes(photo));
    const grows = before && staged.every((photo) => photos.includes(photo));
    if (grows && !added.length) return;
    if (!grows) this.discard();
    const sendAll = (): Promise<string> => this.orders.send(photos);
    const upload = grows ? before.then((id) => this.orders.send(added, { upload: id }), sendAll) : sendAll();
    this.drawing?.abort();
    this.uploads++;
    this.update({ upload, staged: photos, drawing: true, marking: undefined });
    upload.catch(
      (error: unknown) =>
        this.work.upload === upload && this.update({ drawing: false, previewError: toMessage(error) }),
    );
  }

  /** The upload's id. Photos that failed to arrive are sent once more. */
  private sent(): Promise<string> {
    const { upload } = this.work;
    return upload!.catch((error: unknown) => {
      if (this.work.upload !== upload) throw error;
      this.update({ upload: undefined });
      this.stage();
      return this.work.upload!;
    });
  }

  private async draw(): Promise<void> {
    this.drawing?.abort();
    const { form } = this;
    const request = previewRequestOf(form);
    const { upload: sending } = this.work;
    if (!request || !sending) return this.update({ preview: undefined, drawing: false, previewError: undefined });
    const { signal } = (this.drawing = new AbortController());
    const { recipe, show, rows } = request;
    this.update({ drawing: true });
    try {
      const upload = await sending;
      const body = { companyId: this.session.companyId, upload, recipe, show };
      const { glb, notes, found } = await this.api.call(previewGeneration, { body }, { signal, background: true });
      const preview = {
        upload,
        glb,
        found,
        wall: recipe.kind === 'wall-art',
        example: rows[show]!.text === undefined ? recipe.sizes[show]!.size : undefined,
        notes: Object.fromEntries(rows.map(({ at, text }, place) => [at, (text && notes[place]) || []])),
        doubts: doubtsOf(request, notes),
      };
      if (!signal.aborted) this.update({ preview, drawing: false, previewError: undefined });
    } catch (error) {
      if (!signal.aborted) this.update({ preview: undefined, drawing: false, previewError: toMessage(error) });
    }
  }
}

export const STUDIO = token<Studio>('generate.studio');
