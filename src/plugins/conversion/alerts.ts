import { reaction } from 'mobx';
import { defineService, token, type Disposable } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL } from '../../services';

/** Warns of missing files when a model opens, since the panel may be closed. */
export const alerts = defineService({
  token: token<Disposable>('conversion.alerts'),
  needs: { model: OPEN_MODEL, messages: MESSAGES, i18n: I18N },
  eager: true,
  create: ({ model, messages, i18n }) => ({
    dispose: reaction(
      () => model.source?.conversion.missing,
      (missing) => {
        if (missing?.length)
          messages.show('warning', i18n.message('conversion.missing.alert', { names: missing.join(', ') }));
      },
    ),
  }),
});
