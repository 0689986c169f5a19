import { compareStructural, makeObservable, observableRef, runInAction } from 'mobx';
import { getAudit } from '../../contracts/api/publishing';
import type { DraftFinding } from '../../contracts/audit';
import type { SceneDocument } from '../../contracts/document';
import type { Job } from '../../contracts/job';
import { toMessage, type Message } from '../../contracts/message';
import { token } from '../../core';
import type { Api, OpenModel, OpenState, Queries } from '../../services';
import { build } from '../publishing/api';

interface Audit {
  /** The open model's state when it was audited. Opening a model again discards the audit. */
  modelState: OpenState;
  /** The last findings, and the document that was audited. */
  findings?: DraftFinding[];
  document?: SceneDocument;
  running?: { job?: Job };
  error?: Message;
}

/** Audits the edits on screen, saved or not, on the files that they would be published as. */
export class Auditor {
  private audit: Audit | undefined = undefined;
  private latestRun = 0;

  constructor(
    private readonly api: Api,
    private readonly queries: Queries,
    private readonly model: OpenModel,
  ) {
    makeObservable<Auditor, 'audit'>(this, { audit: observableRef });
  }

  get current(): Audit | undefined {
    return this.audit?.modelState === this.model.state ? this.audit : undefined;
  }

  /** Whether there were edits since the last findings. */
  get stale(): boolean {
    return !compareStructural(this.current?.document, this.model.scene?.document);
  }

  async run(): Promise<DraftFinding[]> {
    const { state: modelState, id: uuid = '', scene } = this.model;
    const { document } = scene!;
    const thisRun = ++this.latestRun;
    const update = (change: Partial<Audit>): void => {
      // Only the newest run is shown. An older one still resolves for its caller.
      if (thisRun === this.latestRun) runInAction(() => (this.audit = { ...this.current, modelState, ...change }));
    };
    update({ running: {}, error: undefined });
    try {
      const stamp = await build(this.api, this.queries, uuid, document, (job) => update({ running: { job } }));
      const { findings = [] } = await this.queries.fetch(getAudit, { params: { uuid }, query: { stamp } });
      update({ running: undefined, findings, document });
      return findings;
    } catch (error) {
      update({ running: undefined, error: toMessage(error) });
      throw error;
    }
  }
}

export const AUDITOR = token<Auditor>('audit.auditor');
