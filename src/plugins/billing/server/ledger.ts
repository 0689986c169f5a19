// A company's credits. Entries are only ever added, each with the balance that it leaves.
// Call what changes them inside a transaction: the one that starts or ends the work that is paid for.
import { lockCompany } from '../../../server/domain/companies/quota';
import type { Database } from '../../../server/platform/database/connect';
import { HttpError } from '../../../server/platform/errors/http-error';
import type { Settings } from '../../../server/platform/settings/settings';
import type { CreditEntry } from '../contract/billing';
import { billingMessages } from './messages';

interface Posting {
  companyId: string;
  /** What this is for, such as a job's id. A second posting with the same reason and reference changes nothing. */
  reference: string;
  credits: number;
  /** Shown in the history. */
  note?: string;
}

const OF_PURCHASES = new Set<CreditEntry['reason']>(['purchase', 'repaid', 'disputed', 'reinstated', 'moved']);

const entriesOf = (database: Database, companyId: string) =>
  database.selectFrom('credit_entries').selectAll().where('company_id', '=', companyId).orderBy('position', 'desc');

const findEntry = (database: Database, companyId: string, reason: CreditEntry['reason'], reference: string) =>
  entriesOf(database, companyId).where('reason', '=', reason).where('reference', '=', reference).executeTakeFirst();

/** An entry of no credits only marks its reference as dealt with, and the history leaves it out. */
async function addEntry(
  transaction: Database,
  reason: CreditEntry['reason'],
  { companyId, reference, credits, note = '' }: Posting,
): Promise<void> {
  await lockCompany(transaction, companyId);
  if (await findEntry(transaction, companyId, reason, reference)) return;
  const { position = 0, balance = 0 } = (await entriesOf(transaction, companyId).limit(1).executeTakeFirst()) ?? {};
  if (credits < 0 && balance + credits < 0 && !OF_PURCHASES.has(reason))
    throw new HttpError(402, billingMessages.tooFewCredits({ needed: -credits, balance }));
  await transaction
    .insertInto('credit_entries')
    .values({
      company_id: companyId,
      position: position + 1,
      reason,
      reference,
      amount: credits,
      balance: balance + credits,
      note,
      created_at: Date.now(),
    })
    .execute();
}

/** Adds credits, or takes them when `credits` is negative. Only money that went back takes more than there is. */
export async function postCredits(
  transaction: Database,
  reason: CreditEntry['reason'],
  posting: Posting,
): Promise<void> {
  if (!Number.isSafeInteger(posting.credits))
    throw new Error(`Credits are whole numbers, and ${posting.credits} is not`);
  if (posting.credits) await addEntry(transaction, reason, posting);
}

export function grantWelcomeCredits(transaction: Database, companyId: string, settings: Settings): Promise<void> {
  return postCredits(transaction, 'welcome', { companyId, reference: '', credits: settings.PLINTH_WELCOME_CREDITS });
}

/** Throws a 402 when the balance is too low. A new attempt after a refund needs a new reference. */
export async function spendCredits(transaction: Database, posting: Posting): Promise<void> {
  if (posting.credits < 0) throw new Error(`Cannot spend ${posting.credits} credits`);
  await postCredits(transaction, 'spend', { ...posting, credits: -posting.credits });
}

/** Gives back, once, what was spent under this reference, if anything was. */
export async function refundCredits(transaction: Database, companyId: string, reference: string): Promise<void> {
  await lockCompany(transaction, companyId);
  const spent = await findEntry(transaction, companyId, 'spend', reference);
  if (spent)
    await postCredits(transaction, 'refund', { companyId, reference, credits: -spent.amount, note: spent.note });
}

/** A refund or a dispute, by its `id`, of the purchase that has this reference. */
interface Reversal {
  companyId: string;
  purchase: string;
  id: string;
}

/** What a purchase gave the company, less what was taken back. */
export async function creditsOfPurchase(database: Database, companyId: string, purchase: string): Promise<number> {
  const entries = await entriesOf(database, companyId)
    .where((eb) => eb('reference', '=', purchase).or('reference', 'like', `${purchase} %`))
    .execute();
  return entries.reduce((sum, { amount }) => sum + amount, 0);
}

/** Takes credits of a purchase back, also spent ones, and in all no more than it gave. */
export async function takeBackCredits(
  transaction: Database,
  reason: 'repaid' | 'disputed',
  { companyId, purchase, id, credits }: Reversal & { credits: number },
): Promise<void> {
  await lockCompany(transaction, companyId);
  const left = await creditsOfPurchase(transaction, companyId, purchase);
  await postCredits(transaction, reason, {
    companyId,
    reference: `${purchase} ${id}`,
    credits: -Math.min(credits, left),
  });
}

/** Undoes `takeBackCredits`, once. */
export async function reinstateCredits(
  transaction: Database,
  reason: 'repaid' | 'disputed',
  { companyId, purchase, id }: Reversal,
): Promise<void> {
  const reference = `${purchase} ${id}`;
  await lockCompany(transaction, companyId);
  const taken = await findEntry(transaction, companyId, reason, reference);
  if (taken) await postCredits(transaction, 'reinstated', { companyId, reference, credits: -taken.amount });
}

/**
 * Gives another company the purchases with their history, so that a refund works there as it would have here.
 * A last entry takes off what was spent of them. Welcome credits stay behind, and count as spent first.
 */
export async function moveBoughtCredits(transaction: Database, from: string, to: string): Promise<void> {
  const entries = await entriesOf(transaction, from).execute();
  const bought = entries.filter(({ reason }) => OF_PURCHASES.has(reason)).toReversed();
  for (const { reason, reference, amount, note } of bought)
    await addEntry(transaction, reason, { companyId: to, reference, credits: amount, note });
  const total = bought.reduce((sum, { amount }) => sum + amount, 0);
  const left = Math.max(0, Math.min(entries[0]?.balance ?? 0, total));
  await addEntry(transaction, 'moved', { companyId: to, reference: from, credits: left - total });
}

/** The company that has the purchases of one that is gone. */
export async function heirOf(database: Database, companyId: string): Promise<string | undefined> {
  const entry = await database
    .selectFrom('credit_entries')
    .select('company_id')
    .where('reason', '=', 'moved')
    .where('reference', '=', companyId)
    .orderBy('created_at', 'desc')
    .executeTakeFirst();
  return entry?.company_id;
}

export async function creditBalance(database: Database, companyId: string): Promise<number> {
  return (await entriesOf(database, companyId).limit(1).executeTakeFirst())?.balance ?? 0;
}

/** The newest first. */
export async function creditHistory(
  database: Database,
  companyId: string,
  page: { before?: number; limit: number },
): Promise<CreditEntry[]> {
  const all = entriesOf(database, companyId).where('amount', '!=', 0).limit(page.limit);
  const rows = await (page.before ? all.where('position', '<', page.before) : all).execute();
  return rows.map(({ position, reason, amount, balance, note, created_at }) => ({
    position,
    reason,
    amount,
    balance,
    note,
    time: new Date(created_at).toISOString(),
  }));
}
