import { makeObservable, observableRef, reaction, runInAction } from 'mobx';
import { listReleases, listReviewLinks, type ReleaseSummary, type ReviewLink } from '../../contracts/api/publishing';
import { messageOf, token, type Disposable } from '../../core';
import type { Api, OpenModel } from '../../services';

interface Lists {
  modelId: string;
  releases: ReleaseSummary[];
  links: ReviewLink[];
  error?: string;
}

/** The open model's kept releases and review links. */
export class Records implements Disposable {
  private lists: Lists | undefined = undefined;
  private asked = 0;
  readonly dispose: () => void;

  constructor(
    private readonly api: Api,
    private readonly model: OpenModel,
  ) {
    makeObservable<Records, 'lists'>(this, { lists: observableRef });
    this.dispose = reaction(
      () => model.record,
      () => void this.load(),
    );
  }

  /** Undefined until they have loaded. */
  get current(): Lists | undefined {
    return this.lists?.modelId === this.model.id ? this.lists : undefined;
  }

  async load(): Promise<void> {
    const modelId = this.model.record?.id;
    const turn = ++this.asked;
    if (!modelId) return;
    const input = { params: { uuid: modelId } };
    const lists = await Promise.all([
      this.api.call(listReleases, input, { background: true }),
      this.api.call(listReviewLinks, input, { background: true }),
    ]).then(
      ([releases, links]) => ({ releases: releases.items, links: links.items }),
      (error: unknown) => ({ releases: [], links: [], error: messageOf(error) }),
    );
    if (turn === this.asked) runInAction(() => (this.lists = { modelId, ...lists }));
  }
}

export const RECORDS = token<Records>('publishing.records');
