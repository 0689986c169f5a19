import { ArrowDownloadRegular, ArrowUploadRegular, HistoryRegular, WandRegular } from '@fluentui/react-icons';
import type { Batch } from './contract';
import { definePlugin, defineService, type Resolve } from '../../core';
import { ApiError, I18N, MESSAGES, OPEN_MODEL, QUERIES, SESSION } from '../../services';
import { EDITOR, NAVIGATION } from '../../workbench/kit';
import { LIBRARY } from '../library/api';
import { cancel, close, history, open, refresh, resume, run, showResults } from './actions';
import { Batches, BATCHES, HISTORY_PATH } from './batches';
import { check, exportCsv, exportWorkbook, mapColumns, openImport } from './catalogue-actions';

/** Reloads a model that is open in the background. In the editor it stays, and Save merges the batch's changes. */
async function updateOpenModel(get: Resolve): Promise<void> {
  const model = get(OPEN_MODEL);
  const { id, record } = model;
  if (!id) return;
  const now = await model
    .refresh(id)
    .catch((error: unknown) => (error instanceof ApiError && error.status === 404 ? undefined : record));
  if (model.id !== id || model.dirty || get(NAVIGATION).arrangement === EDITOR) return;
  if (!now) model.close();
  else if (model.outdated) model.open(id, model.scene?.variant);
}

function onEnd(get: Resolve, { id, name, dryRun, counts }: Batch): void {
  const { view } = get(BATCHES);
  if (dryRun) return;
  if (view?.is !== 'results' || view.id !== id) {
    const text = get(I18N).t('batch.ended', { name, done: counts.done, failed: counts.failed });
    get(MESSAGES).show(counts.failed ? 'warning' : 'success', text);
  }
  if (get(LIBRARY).listing) void get(LIBRARY).refresh();
  void updateOpenModel(get);
}

export default definePlugin({
  id: 'batch',
  requires: ['library', 'macros'],
  services: [
    defineService({
      token: BATCHES,
      needs: { queries: QUERIES, session: SESSION },
      create: ({ queries, session }, get) => new Batches(queries, session, (batch) => onEnd(get, batch)),
    }),
  ],
  commands: [
    open,
    history,
    exportWorkbook,
    exportCsv,
    openImport,
    run,
    check,
    mapColumns,
    showResults,
    cancel,
    resume,
    close,
    refresh,
  ],
  panels: [{ id: 'batches', dock: 'main', icon: HistoryRegular, load: () => import('./Panel') }],
  routes: [
    { path: HISTORY_PATH, access: ['modelR'], panel: 'batches', enter: (_, get) => void get(BATCHES).refresh() },
  ],
  buttons: [
    { place: 'library', command: open, icon: WandRegular, look: 'labelled', order: 10 },
    { place: 'selection', command: open, icon: WandRegular, look: 'labelled', order: 10 },
    { place: 'library', command: exportWorkbook, icon: ArrowDownloadRegular, order: 19 },
    { place: 'library', command: exportCsv, icon: ArrowDownloadRegular, order: 20 },
    { place: 'library', command: openImport, icon: ArrowUploadRegular, order: 21 },
    { place: 'library', command: history, icon: HistoryRegular, order: 30 },
  ],
  widgets: [{ place: 'status', load: () => import('./Status') }],
});
