import { z } from 'zod';
import { canEdit, defineAction } from '../../core';
import { ApiError, Handled, I18N, MESSAGES, OPEN_MODEL } from '../../services';

export const save = defineAction({
  id: 'model.save',
  args: z.object({ quiet: z.boolean().optional() }),
  when: [canEdit],
  async run({ quiet }, get) {
    const [model, messages, { t }] = [get(OPEN_MODEL), get(MESSAGES), get(I18N)];
    if (!model.name) throw new Error(t('model.nameRequired'));
    try {
      await model.save();
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      const question = {
        title: t('model.conflict'),
        text: t('model.conflict.about'),
        accept: t('model.conflict.overwrite'),
        dangerous: true,
      };
      if (!(await messages.confirm(question))) throw new Handled(t('model.conflict'));
      await model.save({ overwrite: true });
    }
    if (!quiet) messages.show('success', t('model.saved'));
  },
});
