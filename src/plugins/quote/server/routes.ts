import { randomUUID } from 'node:crypto';
import { validate } from '../../../core';
import type { Api, Call } from '../../../server/domain/access/api';
import { readCompany } from '../../../server/domain/companies/companies';
import type { Backend } from '../../../server/platform/backend';
import { toJson } from '../../../server/platform/database/json';
import { limit } from '../../../server/platform/database/rate-limit';
import { requestQuote } from '../contract/endpoints';
import { quoteMessages } from '../contract/messages';
import { visitorSchema } from '../contract/quote';
import { mailQuote } from './mails';
import type { StoredQuote } from './tables';

const PER_CALLER = { max: 10, seconds: 3600 };
const PER_MAILBOX = { max: 3, seconds: 3600 };

type Sender = Omit<StoredQuote, 'quantities' | 'language'>;

async function senderOf({ database }: Backend, { body, ip, authorise }: Call<typeof requestQuote>): Promise<Sender> {
  if (body.companyId) {
    const { companyId, name, email } = await authorise('designServiceW');
    await limit(database, `quote by ${companyId}`, PER_CALLER);
    const company = await readCompany(database, companyId);
    return { name, email: body.email ?? email, organization: company.name, phone: body.phone };
  }
  const blank = { firstName: '', lastName: '', email: '', organization: '', phone: '' };
  const { firstName, lastName, ...contact } = validate(
    visitorSchema,
    { ...blank, ...body },
    quoteMessages.incomplete(),
  );
  await limit(database, `quote by ${ip}`, PER_CALLER);
  await limit(database, `quote for ${contact.email.toLowerCase()}`, PER_MAILBOX);
  return { name: `${firstName} ${lastName}`, ...contact };
}

export function quoteRoutes(api: Api, backend: Backend): void {
  api(requestQuote, async (call) => {
    const { simple, medium, hard, complex, companyId = null } = call.body;
    const quantities = { simple, medium, hard, complex };
    const quote: StoredQuote = { ...(await senderOf(backend, call)), quantities, language: call.language };
    const id = randomUUID();
    await backend.database
      .insertInto('quotes')
      .values({ id, company_id: companyId, request: toJson(quote), created_at: Date.now() })
      .execute();
    return { id, mailed: await mailQuote(backend, id) };
  });
}
