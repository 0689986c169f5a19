import { setTimeout as sleep } from 'node:timers/promises';
import { isEmail } from '../../../../contracts/email';
import { limit } from '../../database/rate-limit';
import type { Mail } from '../../mail/mail';
import { log } from '../../monitoring/log';
import { translations, type Translate } from '../../translate';
import { limitOnAccount } from './allowances';
import { issueCode } from './codes';
import { sourceOf } from './known-callers';
import ar from './locales/ar.json';
import en from './locales/en.json';
import tr from './locales/tr.json';
import { poolMessages } from './messages';
import { PoolError, type Caller, type Pool, type PoolUser } from './pool';

const MAILS_PER_HOUR = 5;
/** Longer than it takes to store a code, so that the time of a reply does not tell whether one was stored. */
const STEADY_MS = 300;

const inLanguage = translations({ en, tr, ar });

type Letter = (pool: Pool, user: PoolUser, t: Translate) => Promise<Omit<Mail, 'to' | 'language'>>;

export const confirmation: Letter = async (pool, { sub }, t) => ({
  subject: t('confirm.subject'),
  paragraphs: [t('confirm.text'), t('mail.ignore')],
  link: {
    label: t('confirm.link'),
    url: `${pool.address.public}/confirm-user/${sub}/${await issueCode(pool, sub, 'confirm')}`,
  },
});

export const alreadyRegistered: Letter = async ({ address }, _, t) => ({
  subject: t('registered.subject'),
  paragraphs: [t('registered.text'), t('mail.ignore')],
  link: { label: t('registered.link'), url: `${address.public}/enterEmail` },
});

export const recovery: Letter = async (pool, { sub }, t) => ({
  subject: t('recover.subject'),
  paragraphs: [t('recover.text'), t('mail.ignore')],
  code: await issueCode(pool, sub, 'recover'),
});

/** Counts a request for mail, whether or not one will be sent. One that fails costs the account nothing. */
export async function withMailLimit(pool: Pool, caller: Caller, sub: string, work: () => Promise<void>): Promise<void> {
  const source = await sourceOf(pool, caller, sub);
  const { takeBack } = await limitOnAccount(pool, 'mail', source, MAILS_PER_HOUR);
  // This allowance ends in a refusal, since mail to any number of addresses would be spam.
  if (source.kind !== 'device')
    await limit(pool.database, `mail from ${caller.ip}`, { max: pool.settings.PLINTH_MAILS_PER_HOUR, seconds: 3600 });
  await work().catch(async (error: unknown) => {
    await takeBack();
    throw error;
  });
}

async function compose(pool: Pool, caller: Caller, user: PoolUser, letter: Letter): Promise<Mail> {
  const language = (await pool.accounts.languageOf(pool.database, user.sub)) ?? caller.language;
  const t = inLanguage(language);
  const { paragraphs, ...rest } = await letter(pool, user, t);
  const greeting = user.name ? t('mail.hello', { name: user.name }) : t('mail.helloAnyone');
  return { to: user.email, language, paragraphs: [greeting, ...paragraphs], ...rest };
}

function undeliverable(error: unknown): never {
  log.error({ err: error }, 'A mail was not sent');
  throw new PoolError('CodeDeliveryFailure', poolMessages.undeliverable());
}

export async function send(pool: Pool, caller: Caller, user: PoolUser, letter: Letter): Promise<void> {
  await pool.mailer.send(await compose(pool, caller, user, letter)).catch(undeliverable);
}

/** Mails the user if they exist. Errors and timing are the same if they do not. */
export async function sendIfAny(
  pool: Pool,
  caller: Caller,
  { username, user }: { username: string; user: PoolUser | undefined },
  letter: Letter,
): Promise<void> {
  // The relay is asked about what the caller typed, so its answer cannot depend on the account.
  await pool.mailer.check(isEmail(username) ? username : undefined).catch(undeliverable);
  const steady = sleep(STEADY_MS);
  if (user) await pool.mailer.sendUnseen(await compose(pool, caller, user, letter));
  await steady;
}

export const deliveryTo = (username: string): object => ({
  CodeDeliveryDetails: {
    AttributeName: 'email',
    DeliveryMedium: 'EMAIL',
    Destination: username.replace(/^(.).*@(.).*$/, '$1***@$2***'),
  },
});
