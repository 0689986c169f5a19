import type { Backend } from '../../../server/platform/backend';
import type { Database } from '../../../server/platform/database/connect';
import { fromJson } from '../../../server/platform/database/json';
import type { Mail } from '../../../server/platform/mail/mail';
import { operatorEmail } from '../../../server/platform/mail/operator';
import { log } from '../../../server/platform/monitoring/log';
import { translations, type Translate } from '../../../server/platform/translate';
import { COMPLEXITIES } from '../contract/quote';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import type { StoredQuote } from './tables';

const inLanguage = translations({ en, tr, ar });
/** Mail that cannot be sent is tried each hour for this long. The quote itself stays. */
const RETRY_MS = 3 * 86_400_000;
/** The request that made a newer quote may still be sending its mail. */
const SETTLE_MS = 600_000;

function listOf({ quantities }: StoredQuote, t: Translate): string {
  return COMPLEXITIES.filter((each) => quantities[each] !== 'none')
    .map((each) => t(`quoteMail.${each}`, { band: quantities[each] }))
    .join('\n');
}

function toOperator(quote: StoredQuote, operator: string): Mail {
  const t = inLanguage('en');
  const { name, organization, email, phone } = quote;
  return {
    to: operator,
    replyTo: email,
    language: 'en',
    subject: `Quote request from ${organization}`,
    paragraphs: [[name, organization, email, phone].filter(Boolean).join('\n'), listOf(quote, t)],
  };
}

/** Anyone can name any address, so this mail holds none of the sender's own words. */
function toSender(quote: StoredQuote, operator: string): Mail {
  const t = inLanguage(quote.language);
  return {
    to: quote.email,
    replyTo: operator,
    language: quote.language,
    subject: t('quoteMail.subject'),
    paragraphs: [t('quoteMail.thanks'), listOf(quote, t), t('quoteMail.next')],
  };
}

/**
 * Sends whichever of a quote's two mails is still unsent, and returns whether the operator's is sent.
 * A failure is logged, and left to the sweep.
 */
export async function mailQuote({ database, mailer, settings }: Backend, id: string): Promise<boolean> {
  const row = await database.selectFrom('quotes').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  for (const [flag, compose] of [
    ['operator_mailed', toOperator],
    ['sender_mailed', toSender],
  ] as const) {
    if (row[flag]) continue;
    try {
      await mailer.send(compose(fromJson(row, 'request'), operatorEmail(settings)));
      await database.updateTable('quotes').set(flag, 1).where('id', '=', id).execute();
      row[flag] = 1;
    } catch (error) {
      log.error({ err: error, quoteId: id }, 'A mail about a quote could not be sent');
    }
  }
  return row.operator_mailed === 1;
}

export async function sendersOf(database: Database, companyId: string): Promise<string[]> {
  const rows = await database.selectFrom('quotes').select('request').where('company_id', '=', companyId).execute();
  return rows.map((row) => fromJson(row, 'request').email);
}

export async function sweepQuotes(backend: Backend): Promise<void> {
  const waiting = await backend.database
    .selectFrom('quotes')
    .select('id')
    .where((row) => row.or([row('operator_mailed', '=', 0), row('sender_mailed', '=', 0)]))
    .where((row) => row.between('created_at', Date.now() - RETRY_MS, Date.now() - SETTLE_MS))
    .execute();
  for (const { id } of waiting) await mailQuote(backend, id);
}
