import { action, makeObservable, observableRef } from 'mobx';
import { getCaller } from '../../contracts/api/account';
import { searchModels } from '../../contracts/api/library';
import { lossesAmong } from '../../contracts/conversion';
import { fileTooBig } from '../../contracts/files';
import type { Format } from '../../contracts/formats';
import { MessageError, toMessage, type Message } from '../../contracts/message';
import type { Model } from '../../contracts/model';
import { CompanionSearch } from '../../contracts/names/companions';
import { fold } from '../../contracts/text';
import { joinFiles, planUpload, type Plan, type PlannedModel } from '../../contracts/upload-plan';
import { token } from '../../core';
import { uploadModel, type Api, type ChosenFile, type Queries, type Session } from '../../services';

export interface UploadRow extends PlannedModel {
  included: boolean;
  /** The library has a model of this name. */
  known?: boolean;
  /** While `waiting`, the connection is lost. */
  state: 'ready' | 'sending' | 'waiting' | 'converting' | 'done' | 'failed';
  /** Of the current state, from 0 to 1. */
  progress?: number;
  error?: Message;
  model?: Model;
  /** About the files that it names and that are missing or cannot be used. */
  warnings?: Message[];
}

export const isWaiting = ({ included, state }: UploadRow): boolean =>
  included && (state === 'ready' || state === 'failed');

/** The models of one drop on their way to the library. It outlives its panel, so an upload survives a change of page. */
export class Uploads {
  /** What the picker or a drop gave. Files are not JSON, so they wait here for the command that takes them. */
  chosen: ChosenFile[] = [];
  rows: readonly UploadRow[] = [];
  /** Why nothing of the drop can be uploaded. */
  refusals: readonly Message[] = [];
  /** Why files of the drop are in no row: they are too big, locked or damaged, or need exporting first. */
  leftOut: readonly Message[] = [];
  running: AbortController | undefined = undefined;
  /** A drop is being sorted into models, which takes a while for a large zip. */
  isReading = false;

  constructor(
    private readonly api: Api,
    private readonly queries: Queries,
    private readonly session: Session,
    private readonly formats: readonly Format[],
  ) {
    makeObservable<Uploads, 'setRunning' | 'setReading'>(this, {
      rows: observableRef,
      refusals: observableRef,
      leftOut: observableRef,
      running: observableRef,
      isReading: observableRef,
      setReading: action,
      show: action,
      update: action,
      setRunning: action,
    });
  }

  async plan(files: readonly ChosenFile[]): Promise<Plan> {
    this.setReading(true);
    try {
      const { maxFileBytes } = await this.queries.fetch(getCaller, {});
      return await planUpload(files, { formats: this.formats, maxFileBytes });
    } finally {
      this.setReading(false);
    }
  }

  show(models: readonly PlannedModel[], refusals: readonly Message[] = [], leftOut: readonly Message[] = []): void {
    this.rows = models.map((model) => ({ ...model, included: !model.spare, state: 'ready' }));
    this.refusals = refusals;
    this.leftOut = leftOut;
  }

  update(index: number, change: Partial<UploadRow>): void {
    this.rows = this.rows.map((row, at) => (at === index ? { ...row, ...change } : row));
  }

  /** Gives each failed row those of these files that it names. Returns whether any took one. */
  async addToFailed(files: ChosenFile[]): Promise<boolean> {
    const search = new CompanionSearch(files, [], this.formats);
    let taken = false;
    for (const [index, row] of this.rows.entries()) {
      const more = row.state === 'failed' ? (await search.companionsOf(row.files[0]!)).named : [];
      if (more.length) this.update(index, { files: joinFiles(row.files, this.rows.length > 1 ? more : files) });
      taken ||= more.length > 0;
    }
    return taken;
  }

  /** Marks the rows whose name is in the library. One request at a time, since a drop may hold hundreds of models. */
  async flagKnown(): Promise<void> {
    for (const [index, { name, files }] of this.rows.entries()) {
      const { items } = await this.api.call(
        searchModels,
        { params: { companyId: this.session.companyId }, query: { searchString: name, limit: 100 } },
        { background: true },
      );
      if (this.rows[index]?.files !== files) return;
      this.update(index, { known: items.some((model) => fold(model.name) === fold(name)) });
    }
  }

  /** Sends the waiting rows in turn. One that fails stops no other. */
  async send(): Promise<void> {
    const running = new AbortController();
    this.setRunning(running);
    for (const index of this.rows.keys())
      if (isWaiting(this.rows[index]!) && !running.signal.aborted) await this.sendRow(index, running.signal);
    this.setRunning(undefined);
  }

  private async sendRow(index: number, signal: AbortSignal): Promise<void> {
    const { name, files, skipped } = this.rows[index]!;
    try {
      // Asked each time, since a retry may follow a change of plan.
      const { maxFileBytes } = await this.queries.fetch(getCaller, {});
      const oversized = files.find(({ file }) => file.size > maxFileBytes);
      if (oversized) throw new MessageError(fileTooBig(oversized.path, oversized.file.size, maxFileBytes));
      this.update(index, { state: 'sending', progress: 0, error: undefined });
      const { model, warnings } = await uploadModel(this.api, this.queries, {
        companyId: this.session.companyId,
        name,
        files,
        skipped,
        signal,
        onSent: (progress) => this.update(index, { progress }),
        onWaiting: (isLost) => this.update(index, { state: isLost ? 'waiting' : 'sending' }),
        onConverting: (job) => this.update(index, { state: 'converting', progress: job?.progress }),
      });
      this.update(index, { state: 'done', model, warnings: lossesAmong(warnings) });
    } catch (error) {
      this.update(index, signal.aborted ? { state: 'ready' } : { state: 'failed', error: toMessage(error) });
    }
  }

  private setReading(isReading: boolean): void {
    this.isReading = isReading;
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
  }
}

export const UPLOADS = token<Uploads>('upload.uploads');
