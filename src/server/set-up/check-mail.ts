import type { Verdict } from '../../contracts/api/set-up';
import type { Language } from '../../contracts/language';
import { messageOf } from '../../core';
import { setUpMail } from '../account/mails';
import { exceeds } from '../account/rate-limit';
import type { Subject } from '../adapters/identity';
import type { Backend } from '../backend';
import { log } from '../monitoring/log';
import { secretHider } from '../monitoring/secrets';

const MAILS_PER_ADMIN = { max: 10, seconds: 3600 };

/** Sends the admin a real mail, and gives the relay's answer. */
export async function checkMail(backend: Backend, admin: Subject, language: Language): Promise<Verdict> {
  const { database, mailer, settings } = backend;
  if (mailer.kind === 'outbox') return { check: 'mail', state: 'warning', detail: '' };
  if (await exceeds(database, `set-up mail ${admin.sub}`, MAILS_PER_ADMIN))
    return { check: 'mail', state: 'skipped', detail: '' };

  // A relay that refuses a login may quote it.
  const hide = secretHider({ ...settings });
  const describe = (answer: string): string => `${settings.PLINTH_MAIL_FROM} → ${admin.email}\n${hide(answer)}`;
  try {
    return { check: 'mail', state: 'passed', detail: describe(await mailer.send(setUpMail(admin, language))) };
  } catch (error) {
    log.error({ err: error }, 'The set-up check’s mail was not sent');
    return { check: 'mail', state: 'failed', detail: describe(messageOf(error)) };
  }
}
