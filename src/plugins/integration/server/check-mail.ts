import type { Language } from '../../../contracts/language';
import { messageOf } from '../../../core';
import { setUpMail } from '../../../server/domain/account/mails';
import type { Backend } from '../../../server/platform/backend';
import { exceeds } from '../../../server/platform/database/rate-limit';
import type { Subject } from '../../../server/platform/identity/identity';
import { log } from '../../../server/platform/monitoring/log';
import { secretHider } from '../../../server/platform/monitoring/secrets';
import type { Verdict } from '../contract';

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
