import { compareStructural, makeObservable, observableRef, runInAction } from 'mobx';
import { getAudit } from '../../contracts/api/publishing';
import type { DraftFinding } from '../../contracts/audit';
import type { SceneDocument } from '../../contracts/document';
import type { Job } from '../../contracts/job';
import { messageOf, token } from '../../core';
import type { Api, OpenModel, OpenState } from '../../services';
import { build } from '../publishing/api';

interface Audit {
  /** The opening of the model that it is of. */
  of: OpenState;
  /** The last findings, and the document that they are of. */
  findings?: DraftFinding[];
  document?: SceneDocument;
  running?: { job?: Job };
  error?: string;
}

/** Audits the edits on screen, saved or not, on the files that they would be published as. */
export class Auditor {
  private audit: Audit | undefined = undefined;
  private turn = 0;

  constructor(
    private readonly api: Api,
    private readonly model: OpenModel,
  ) {
    makeObservable<Auditor, 'audit'>(this, { audit: observableRef });
  }

  get current(): Audit | undefined {
    return this.audit?.of === this.model.state ? this.audit : undefined;
  }

  /** Whether there were edits since the last findings. */
  get stale(): boolean {
    return !compareStructural(this.current?.document, this.model.scene?.document);
  }

  async run(): Promise<DraftFinding[]> {
    const { state: of, id: uuid = '', scene } = this.model;
    const turn = ++this.turn;
    const { document } = scene!;
    const note = (change: Partial<Audit>): void =>
      void (turn === this.turn && runInAction(() => (this.audit = { ...this.current, of, ...change })));
    note({ running: {}, error: undefined });
    try {
      const stamp = await build(this.api, uuid, document, (job) => note({ running: { job } }));
      const { findings = [] } = await this.api.call(getAudit, { params: { uuid }, query: { stamp } });
      note({ running: undefined, findings, document });
      return findings;
    } catch (error) {
      note({ running: undefined, error: messageOf(error) });
      throw error;
    }
  }
}

export const AUDITOR = token<Auditor>('audit.auditor');
