// What both ways of sending mail must do.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createMailer } from '../../../src/server/platform/mail/mail';
import { readSettings } from '../../../src/server/platform/settings/settings';
import { folderWith } from '../../support/files';
import { htmlOf, startMailbox } from '../../support/mailbox';

const WAYS = {
  async outbox() {
    const data = folderWith();
    const outbox = join(data, 'outbox');
    vi.spyOn(console, 'log').mockImplementation(() => {});
    return {
      settings: { PLINTH_DATA: data },
      received: () => readdirSync(outbox).map((file) => readFileSync(join(outbox, file), 'utf8')),
      spoil: () => writeFileSync(outbox, ''),
    };
  },
  async smtp() {
    const { url, received, close } = await startMailbox();
    onTestFinished(close);
    return { settings: { SMTP_URL: url }, received: () => received, spoil: close };
  },
};

describe.each(Object.keys(WAYS))('%s', (kind) => {
  const url = `https://3d.example.com/confirm?token=${'a'.repeat(120)}`;
  const mail = { to: 'ayse@example.com', language: 'ar', subject: 'Welcome', paragraphs: ['مرحبا <b>Çağ</b>', '.'] };
  async function open() {
    const way = await WAYS[kind]();
    return { ...way, mailer: createMailer(readSettings({ ...way.settings, PLINTH_MAIL_FROM: 'shop@example.com' })) };
  }

  it('delivers one mail, as text with its link whole and as HTML', async () => {
    const { mailer, received } = await open();
    await mailer.check(mail.to);
    await mailer.send({ ...mail, replyTo: 'visitor@example.com', link: { label: 'Open', url } });
    const [sent, ...more] = received();
    expect([mailer.kind, more]).toEqual([kind, []]);
    expect(sent.split(/\r?\n/)).toEqual(
      expect.arrayContaining([
        'From: shop@example.com',
        'To: ayse@example.com',
        'Reply-To: visitor@example.com',
        'Subject: Welcome',
        ...mail.paragraphs,
        url,
      ]),
    );
    expect(htmlOf(sent)).toMatch(/dir="rtl".*مرحبا &#60;b&#62;Çağ/);
  });

  it('lets no subject add a header', async () => {
    const { mailer, received } = await open();
    await mailer.send({ ...mail, subject: 'Hello\r\nBcc: other@example.com' });
    expect(received()[0]).not.toMatch(/^Bcc:/m);
  });

  it('rejects a mail that it could not deliver, and knows so beforehand', async () => {
    const { mailer, spoil } = await open();
    await spoil();
    await expect(mailer.check(mail.to)).rejects.toThrow(/ECONNREFUSED|EEXIST|ENOTDIR/);
    await expect(mailer.send(mail)).rejects.toThrow(/ECONNREFUSED|EEXIST|ENOTDIR/);
  });
});
