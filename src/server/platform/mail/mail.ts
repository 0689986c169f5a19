import { randomUUID } from 'node:crypto';
import { access, constants, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Language } from '../../../contracts/language';
import { logFailure } from '../monitoring/log';
import { OWNER_ONLY } from '../owner-only';
import type { Settings } from '../settings/settings';
import { writeDurably } from '../write-durably';
import { composeMail } from './message';
import { outboxOf } from './outbox';
import { smtpMailer } from './smtp/mailer';

/** Every part is plain text, translated already. */
export interface Mail {
  to: string;
  replyTo?: string;
  language: Language;
  subject: string;
  paragraphs: string[];
  /** What the reader is asked to open. */
  link?: { label: string; url: string };
  /** What the reader is asked to type. */
  code?: string;
}

export interface Mailer {
  kind: 'outbox' | 'smtp';
  /** Gives the relay's answer, or the name of the outbox's file. */
  send(mail: Mail): Promise<string>;
  /** For a mail whose existence must stay secret. It does not wait for the relay, and a failure is only logged. */
  sendUnseen(mail: Mail): Promise<void>;
  /** Rejects when no mail could be sent now. The recipient gets nothing. */
  check(recipient?: string): Promise<void>;
}

function outboxMailer(settings: Settings): Mailer {
  const outbox = outboxOf(settings);

  async function send(mail: Mail): Promise<string> {
    const { createTransport } = await import('nodemailer');
    const composer = createTransport({ streamTransport: true, buffer: true });
    const { message } = await composer.sendMail(composeMail(settings.PLINTH_MAIL_FROM, mail));
    const name = `${new Date().toISOString().replaceAll(':', '-')}-${randomUUID().slice(0, 8)}.eml`;
    await writeDurably(join(outbox, name), message as Buffer);
    const wanted = mail.link?.url ?? mail.code;
    console.log(`Mail for ${mail.to}: ${mail.subject}${wanted ? `\n  ${wanted}` : ''}`);
    return name;
  }

  return {
    kind: 'outbox',
    send,
    async sendUnseen(mail) {
      await send(mail).catch(logFailure('A mail was not sent'));
    },
    async check() {
      await mkdir(outbox, { recursive: true, mode: OWNER_ONLY.folder });
      await access(outbox, constants.W_OK);
    },
  };
}

export function createMailer(settings: Settings): Mailer {
  return settings.SMTP_URL ? smtpMailer(settings, settings.SMTP_URL) : outboxMailer(settings);
}
