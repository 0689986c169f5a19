import { action, makeObservable, observableRef } from 'mobx';
import { searchModels } from '../../contracts/api/library';
import { fileTooBig } from '../../contracts/files';
import { MessageError, toMessage, type Message } from '../../contracts/message';
import type { Model } from '../../contracts/model';
import { fold } from '../../contracts/text';
import { companionsOf, joinFiles, type PlannedModel } from '../../contracts/upload-plan';
import { token } from '../../core';
import { uploadModel, type Api, type ChosenFile, type Queries, type Session } from '../../services';

export interface UploadRow extends PlannedModel {
  included: boolean;
  /** The library has a model of this name. */
  known?: boolean;
  state: 'ready' | 'sending' | 'converting' | 'done' | 'failed';
  /** Of the current state, from 0 to 1. */
  progress?: number;
  error?: Message;
  model?: Model;
  /** About the files that it names and that were not there. */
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
  refusal: Message | undefined = undefined;
  running: AbortController | undefined = undefined;

  constructor(
    private readonly api: Api,
    private readonly queries: Queries,
    private readonly session: Session,
    private readonly maxFileBytes: number,
  ) {
    makeObservable<Uploads, 'setRunning'>(this, {
      rows: observableRef,
      refusal: observableRef,
      running: observableRef,
      show: action,
      update: action,
      setRunning: action,
    });
  }

  show(models: readonly PlannedModel[], refusal?: Message): void {
    this.rows = models.map((model) => ({ ...model, included: !model.spare, state: 'ready' }));
    this.refusal = refusal;
  }

  update(index: number, change: Partial<UploadRow>): void {
    this.rows = this.rows.map((row, at) => (at === index ? { ...row, ...change } : row));
  }

  /** Gives each failed row those of these files that it names. Returns whether any took one. */
  async addToFailed(files: ChosenFile[]): Promise<boolean> {
    let taken = false;
    for (const [index, row] of this.rows.entries()) {
      const more = row.state === 'failed' ? await companionsOf(row.files[0]!, files, []) : [];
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
    const { name, files } = this.rows[index]!;
    try {
      const oversized = files.find(({ file }) => file.size > this.maxFileBytes);
      if (oversized) throw new MessageError(fileTooBig(oversized.path, oversized.file.size, this.maxFileBytes));
      this.update(index, { state: 'sending', progress: 0, error: undefined });
      const { model, warnings } = await uploadModel(this.api, this.queries, {
        companyId: this.session.companyId,
        name,
        files,
        signal,
        onSent: (progress) => this.update(index, { progress }),
        onConverting: (job) => this.update(index, { state: 'converting', progress: job?.progress }),
      });
      this.update(index, { state: 'done', model, warnings: warnings.filter(({ code }) => /missing/i.test(code)) });
    } catch (error) {
      this.update(index, signal.aborted ? { state: 'ready' } : { state: 'failed', error: toMessage(error) });
    }
  }

  private setRunning(running: AbortController | undefined): void {
    this.running = running;
  }
}

export const UPLOADS = token<Uploads>('upload.uploads');
