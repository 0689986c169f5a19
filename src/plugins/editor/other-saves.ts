import { reaction } from 'mobx';
import { getModel } from '../../contracts/api/models';
import type { Model } from '../../contracts/model';
import { defineService, token, type Disposable } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL, QUERIES, Translator } from '../../services';

/** Keeps the open model's record current, and says when someone else has saved it. */
export const otherSaves = defineService({
  token: token<Disposable>('editor.other-saves'),
  needs: { model: OPEN_MODEL, queries: QUERIES, messages: MESSAGES, i18n: I18N },
  eager: true,
  create({ model, queries, messages, i18n }) {
    const polled = queries.watch(getModel, () => model.scene && { params: { uuid: model.id! } });
    return {
      dispose: reaction(
        () => polled.data,
        (record) => {
          if (!record || record.id !== model.id || record.revision <= (model.record?.revision ?? Infinity)) return;
          // This editor's own save may be what the answer shows.
          void model.saves().then(() => {
            const wasOutdated = model.outdated;
            model.noteRecord(record);
            if (model.outdated && !wasOutdated) messages.show('info', otherSaveText(i18n, record));
          });
        },
      ),
    };
  },
});

export const otherSaveText = (i18n: Translator, { updatedBy }: Model): string =>
  updatedBy ? i18n.t('model.savedBy', { name: updatedBy }) : i18n.t('model.conflict');
