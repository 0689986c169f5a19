import { autorun, reaction } from 'mobx';
import { listReleases, listReviewLinks, type ReleaseSummary, type ReviewLink } from '../../contracts/api/publishing';
import type { Message } from '../../contracts/message';
import { token, type Disposable } from '../../core';
import type { OpenModel, Queries, Query } from '../../services';

interface Lists {
  releases: ReleaseSummary[];
  links: ReviewLink[];
}

/** The open model's kept releases and review links. */
export class Records implements Disposable {
  private readonly releases: Query<{ items: ReleaseSummary[] }>;
  private readonly links: Query<{ items: ReviewLink[] }>;
  private readonly stops: (() => void)[];

  constructor(
    private readonly queries: Queries,
    model: OpenModel,
  ) {
    const input = () => model.record && { params: { uuid: model.record.id } };
    this.releases = queries.watch(listReleases, input);
    this.links = queries.watch(listReviewLinks, input);
    this.stops = [
      // Commands' conditions read the lists, so they stay current while the panel is closed.
      autorun(() => this.data),
      reaction(
        () => model.record,
        (record, previous) => void (record?.id === previous?.id && this.refresh()),
      ),
      // A colleague published, unpublished or rolled back, and the model's status must agree with the list.
      reaction(
        () => this.releases.data?.items,
        (releases) => {
          const { record } = model;
          if (record && releases && releases.find(({ live }) => live)?.revision !== record.publication?.revision)
            model.refresh(record.id).catch(() => undefined);
        },
      ),
    ];
  }

  /** Undefined until both lists have loaded. */
  get data(): Lists | undefined {
    const releases = this.releases.data?.items;
    const links = this.links.data?.items;
    return releases && links && { releases, links };
  }

  get error(): Message | undefined {
    return this.releases.error ?? this.links.error;
  }

  refresh(): Promise<void> {
    return this.queries.invalidate(listReleases, listReviewLinks);
  }

  dispose(): void {
    for (const stop of this.stops) stop();
  }
}

export const RECORDS = token<Records>('publishing.records');
