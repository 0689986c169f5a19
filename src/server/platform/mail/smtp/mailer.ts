import type { NodemailerError } from 'nodemailer';
import { logFailure } from '../../monitoring/log';
import type { Settings } from '../../settings/settings';
import type { Mail, Mailer } from '../mail';
import { composeMail } from '../message';
import { operatorEmail } from '../operator';
import { smtpOptions } from './options';

const refusedAfterEnvelope = (error: unknown): boolean => (error as NodemailerError).command === 'DATA';

const testMail = (to: string): Mail => ({
  to,
  language: 'en',
  subject: 'Plinth can send mail',
  paragraphs: ['The mail relay refused a mail from Plinth, as the log shows. It has accepted this one.'],
});

/** nodemailer is loaded on first use, since many processes never send a mail. */
export function smtpMailer(settings: Settings, url: string): Mailer {
  const options = smtpOptions(url);
  const sender = settings.PLINTH_MAIL_FROM;
  /** Some relays take any envelope, and refuse the sender only when they have the whole mail. */
  let lastMailRefused = false;

  async function deliver(mail: Mail): Promise<string> {
    const { createTransport } = await import('nodemailer');
    const { response } = await createTransport(options).sendMail(composeMail(sender, mail));
    return response ?? '';
  }

  async function send(mail: Mail): Promise<string> {
    try {
      const answer = await deliver(mail);
      lastMailRefused = false;
      return answer;
    } catch (error) {
      lastMailRefused ||= refusedAfterEnvelope(error);
      throw error;
    }
  }

  return {
    kind: 'smtp',
    send,

    async sendUnseen(mail) {
      deliver(mail).catch(logFailure('A mail was not sent'));
    },

    async check(recipient) {
      const { probeRelay } = await import('./probe');
      await probeRelay(options, sender, recipient);
      if (!lastMailRefused) return;
      // Only sending a whole mail shows whether the relay still refuses. A missing operator mailbox is not such a
      // refusal.
      await send(testMail(operatorEmail(settings))).catch((error: unknown) => {
        if (refusedAfterEnvelope(error)) throw error;
      });
    },
  };
}
