import { requestQuote } from './contract/endpoints';
import { quantitiesSchema, visitorSchema } from './contract/quote';
import { defineAction } from '../../core';
import { API, hasScope, I18N, MESSAGES, SESSION } from '../../services';

export const send = defineAction({
  id: 'quote.send',
  args: quantitiesSchema.extend(visitorSchema.partial().shape),
  hidden: true,
  when: [(get) => !get(SESSION).user?.companyId || hasScope('designServiceW')(get)],
  async run(args, get) {
    const { companyId, email } = get(SESSION).user ?? {};
    const body = { ...args, ...(companyId && { companyId, email }) };
    const { mailed } = await get(API).call(requestQuote, { body });
    if (mailed) get(MESSAGES).show('success', get(I18N).t('quote.sent'));
    else get(MESSAGES).show('warning', get(I18N).message('quote.delayed'));
  },
});
