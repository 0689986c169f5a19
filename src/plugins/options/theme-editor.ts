import { action, makeObservable, observableRef, runInAction } from 'mobx';
import { searchModels } from '../../contracts/api/library';
import { listReviewLinks } from '../../contracts/api/publishing';
import { getCompanySetting, putCompanySetting } from '../../contracts/api/theme';
import type { Theme } from '../../contracts/theme';
import { token } from '../../core';
import type { Api, Queries, Query, Session } from '../../services';

/** The company's theme, and the changes to it that are not saved yet. */
export class ThemeEditor {
  readonly saved: Query<Theme>;
  /** On a small screen the options show as a dialog. */
  dialogOpen = false;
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

  change(edits: Partial<Theme>): void {
    this.edits = { ...this.edits, ...edits };
  }

  revert(): void {
    this.edits = {};
  }

  /** Sends only what was changed here, so that a colleague's other changes are kept. */
  async save(): Promise<void> {
    const { edits, changes: body } = this;
    const saved = await this.api.call(putCompanySetting, { params: { companyId: this.session.companyId }, body });
    runInAction(() => {
      this.saved.set(saved);
      if (this.edits === edits) this.revert();
    });
    // Their links start with the viewer's address.
    if (body.viewerUrl !== undefined) await this.queries.invalidate(searchModels, listReviewLinks);
  }

  showDialog(open: boolean): void {
    this.dialogOpen = open;
  }
}

export const THEME_EDITOR = token<ThemeEditor>('options.theme-editor');
