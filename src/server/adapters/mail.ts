import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import nodemailer from 'nodemailer';
import { escapeHtml } from '../site/html';
import type { Settings } from '../settings';
import { writeDurably } from './files/write-durably';

export interface Mail {
  to: string;
  subject: string;
  paragraphs: string[];
  /** What the reader is asked to open. */
  link?: { label: string; url: string };
}

export interface Mailer {
  kind: 'outbox' | 'smtp';
  send(mail: Mail): Promise<void>;
}

export function createMailer(settings: Settings): Mailer {
  const compose = ({ to, subject, paragraphs, link }: Mail) => ({
    from: settings.PLINTH_MAIL_FROM,
    to: { name: '', address: to },
    subject,
    // Unencoded, because quoted-printable would break the link for whoever reads the file in a text editor.
    text: {
      raw: [
        'Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: 8bit',
        ...paragraphs,
        link?.url ?? '',
      ].join('\r\n\r\n'),
    },
    html:
      paragraphs.map((paragraph) => `<p>${escapeHtml(paragraph)}</p>`).join('') +
      (link ? `<p><a href="${escapeHtml(link.url)}">${escapeHtml(link.label)}</a></p>` : ''),
  });

  if (settings.SMTP_URL) {
    const smtp = nodemailer.createTransport(settings.SMTP_URL);
    return { kind: 'smtp', send: async (mail) => void (await smtp.sendMail(compose(mail))) };
  }

  const composer = nodemailer.createTransport({ streamTransport: true, buffer: true });
  return {
    kind: 'outbox',
    async send(mail) {
      const { message } = await composer.sendMail(compose(mail));
      const name = `${new Date().toISOString().replaceAll(':', '-')}-${randomUUID().slice(0, 8)}.eml`;
      await writeDurably(join(settings.PLINTH_DATA, 'outbox', name), message as Buffer);
      console.log(`Mail for ${mail.to}: ${mail.subject}${mail.link ? `\n  ${mail.link.url}` : ''}`);
    },
  };
}
