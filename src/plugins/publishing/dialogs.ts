import { action, makeObservable, observableRef } from 'mobx';
import type { ReviewLink } from '../../contracts/api/publishing';
import type { Job } from '../../contracts/job';
import { toMessage, type Message } from '../../contracts/message';
import { joined } from '../../contracts/messages';
import type { Publication } from '../../contracts/model';
import { token, type Command, type Fields } from '../../core';
import { Handled, type Messages, type OpenModel, type Translator } from '../../services';

export const WIDTHS = ['desktop', 'phone'] as const;
type Task = 'publishing' | 'preview' | 'review';

export type View =
  | { is: 'choosing' }
  | { is: 'running'; task: Task; job?: Job }
  | { is: 'failed'; task: Task; error: Message; retry: Retry }
  /** `fresh` when it was published just now, and not merely looked up. */
  | { is: 'live'; publication: Publication; warnings: Message[]; fresh: boolean }
  | { is: 'preview'; token: string; variant: number; width: (typeof WIDTHS)[number] }
  | { is: 'review'; link: ReviewLink };

interface Retry {
  command: Command;
  args: Fields;
}

/** What the plugin's one dialog shows. */
export class Dialogs {
  /** The models that are being published from here. */
  publishing: readonly string[] = [];
  private shown: { modelId: string; view: View; owner?: object } | undefined = undefined;

  constructor(
    private readonly model: OpenModel,
    private readonly messages: Messages,
    private readonly i18n: Translator,
  ) {
    makeObservable<Dialogs, 'shown' | 'setPublishing'>(this, {
      shown: observableRef,
      publishing: observableRef,
      show: action,
      close: action,
      setPublishing: action,
    });
  }

  /** The dialog's commands act on the open model, so it is hidden when another model opens. */
  get view(): View | undefined {
    return this.shown?.modelId === this.model.id ? this.shown?.view : undefined;
  }

  show(view: View, owner?: object): void {
    this.shown = { modelId: this.model.id!, view, owner };
  }

  close(): void {
    this.shown = undefined;
  }

  /** Shows a task's progress and then its result. Closing the dialog does not stop it: a snackbar then gives the result. */
  async follow<V extends View>(
    task: Task,
    retry: Retry,
    work: (onProgress: (job: Job) => void) => Promise<V>,
  ): Promise<V> {
    const modelId = this.model.id!;
    const { t } = this.i18n;
    const update = (view: View): boolean => {
      const watched = this.view !== undefined && this.shown?.owner === retry;
      if (watched) this.show(view, retry);
      return watched;
    };
    this.show({ is: 'running', task }, retry);
    if (task === 'publishing') this.setPublishing(modelId, true);
    try {
      const view = await work((job) => update({ is: 'running', task, job }));
      if (!update(view) && task !== 'preview')
        this.messages.show(isPartial(view) ? 'warning' : 'success', t(titleOf(view)));
      return view;
    } catch (error) {
      const cause = toMessage(error);
      if (!update({ is: 'failed', task, error: cause, retry }))
        this.messages.show('error', joined.about({ subject: this.i18n.message(`${task}.failed`), cause }));
      throw new Handled(cause.message);
    } finally {
      if (task === 'publishing') this.setPublishing(modelId, false);
    }
  }

  private setPublishing(modelId: string, running: boolean): void {
    this.publishing = running ? [...this.publishing, modelId] : this.publishing.filter((id) => id !== modelId);
  }
}

export const isPartial = (view: View): boolean =>
  view.is === 'live' && (!view.publication.files.ios || view.warnings.length > 0);

/** Nothing went wrong, and trying again would fail again, or undo what a colleague did. */
export const isRefusal = ({ code }: Message): boolean =>
  /^(sku\.|publish\.(superseded|allHeldBack|blocked|rulesOff))/.test(code);

/** A translation key. */
export function titleOf(view: View): string {
  if (view.is === 'running' || view.is === 'failed') return `${view.task}.${view.is}`;
  if (view.is !== 'live') return view.is === 'choosing' ? 'publishing.choosing' : `${view.is}.title`;
  return isPartial(view) ? 'publishing.partial' : view.fresh ? 'publishing.done' : 'publishing.share';
}

export const DIALOGS = token<Dialogs>('publishing.dialogs');
