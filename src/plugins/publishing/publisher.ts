import { makeObservable, observableRef, runInAction } from 'mobx';
import { publishModel } from '../../contracts/api/models';
import type { Job } from '../../contracts/job';
import type { Publication } from '../../contracts/model';
import { messageOf, token } from '../../core';
import { Handled, type Api, type OpenModel } from '../../services';

export type Outcome =
  | { is: 'running'; job?: Job }
  | { is: 'failed'; error: string }
  /** `fresh` when it was published just now, and not merely looked up. */
  | { is: 'live'; publication: Publication; warnings: string[]; fresh: boolean };

/** Publishes the open model, and holds what the dialog shows. */
export class Publisher {
  outcome: Outcome | undefined = undefined;
  dialogOpen = false;

  constructor(
    private readonly api: Api,
    private readonly model: OpenModel,
  ) {
    makeObservable(this, { outcome: observableRef, dialogOpen: observableRef });
  }

  /** Resolves once the release is live. Closing the dialog does not stop it. */
  async publish(uuid: string): Promise<Publication> {
    this.show({ is: 'running' });
    try {
      const { id } = await this.api.call(publishModel, { params: { uuid } });
      const { warnings } = await this.api.finish(id, (job) =>
        runInAction(() => (this.outcome = { is: 'running', job })),
      );
      const publication = (await this.model.refresh(uuid)).publication!;
      this.show({ is: 'live', publication, warnings, fresh: true });
      return publication;
    } catch (error) {
      this.show({ is: 'failed', error: messageOf(error) });
      throw new Handled(messageOf(error));
    }
  }

  show(outcome: Outcome): void {
    runInAction(() => Object.assign(this, { outcome, dialogOpen: true }));
  }

  closeDialog(): void {
    runInAction(() => (this.dialogOpen = false));
  }
}

export const PUBLISHER = token<Publisher>('publishing.publisher');
