import { action, makeObservable, observableRef, runInAction } from 'mobx';
import { searchModels } from '../../contracts/api/library';
import { listReviewLinks } from '../../contracts/api/publishing';
import { getCompanySetting } from '../../contracts/api/theme';
import { MessageError } from '../../contracts/message';
import type { Theme } from '../../contracts/theme';
import { token, type Disposable } from '../../core';
import { TypedFields, type Api, type Queries, type Query, type Session } from '../../services';
import { putCompanySetting } from './contract';

/** The company's theme, and the changes to it that are not saved yet. */
export class ThemeEditor implements Disposable {
  readonly saved: Query<Theme>;
  /** On a small screen the options show as a dialog. */
  dialogOpen = false;
  readonly typed = new TypedFields();
  /** The options' element, while it is mounted. */
  element: HTMLElement | null = null;
  private edits: Partial<Theme> = {};

  constructor(
    private readonly api: Api,
    private readonly queries: Queries,
    private readonly session: Session,
  ) {
    this.saved = queries.watch(getCompanySetting, () => session.company && { params: session.company });
    makeObservable<ThemeEditor, 'edits'>(this, {
      dialogOpen: observableRef,
      edits: observableRef,
      change: action,
      revert: action,
      showDialog: action,
    });
    window.addEventListener('beforeunload', this.askToLeave);
  }

  /** Undefined until the saved theme has loaded, so that defaults can never be saved over it. */
  get theme(): Theme | undefined {
    return this.saved.data && { ...this.saved.data, ...this.edits };
  }

  get changes(): Partial<Theme> {
    return Object.fromEntries(
      Object.entries(this.edits).filter(([name, value]) => value !== this.saved.data?.[name as keyof Theme]),
    );
  }

  get dirty(): boolean {
    return this.typed.any || Object.keys(this.changes).length > 0;
  }

  change(edits: Partial<Theme>): void {
    this.edits = { ...this.edits, ...edits };
  }

  revert(): void {
    this.edits = {};
    this.typed.clear();
  }

  /** Sends only what was changed here, so that a colleague's other changes are kept. Refused text stays unsaved, and is thrown. */
  async save(): Promise<void> {
    const refusal = await this.typed.commitAll();
    const { edits, changes: body } = this;
    const saved = await this.api.call(putCompanySetting, { params: { companyId: this.session.companyId }, body });
    runInAction(() => {
      this.saved.set(saved);
      if (this.edits === edits) this.edits = {};
    });
    // Their links start with the viewer's address.
    if (body.viewerUrl !== undefined) await this.queries.invalidate(searchModels, listReviewLinks);
    if (refusal) throw new MessageError(refusal);
  }

  showDialog(open: boolean): void {
    this.dialogOpen = open;
  }

  dispose(): void {
    window.removeEventListener('beforeunload', this.askToLeave);
  }

  private readonly askToLeave = (event: BeforeUnloadEvent): void => void (this.dirty && event.preventDefault());
}

export const THEME_EDITOR = token<ThemeEditor>('options.theme-editor');
