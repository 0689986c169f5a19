import type { SendMailOptions } from 'nodemailer';
import { escapeHtml } from '../html';
import type { Mail } from './mail';

/** A mail's line holds 998 bytes, and a character takes up to four. */
const wrap = (paragraph: string): string =>
  paragraph.replace(/(?=.{241})(.{1,240}) |(.{240})(?=.)/gu, '$1$2\n').replace(/\r\n?|\n/g, '\r\n');

function asText({ paragraphs, link, code }: Mail): string {
  // Unencoded, because quoted-printable would break the link for whoever reads the file in a text editor.
  const head = 'Content-Type: text/plain; charset=utf-8\r\nContent-Transfer-Encoding: 8bit';
  return [head, ...paragraphs.map(wrap), link?.url ?? code ?? ''].join('\r\n\r\n');
}

function asHtml({ language, paragraphs, link, code }: Mail): string {
  const page = 'max-width:560px;font:15px/1.5 system-ui,sans-serif;color:#242424';
  const button =
    'display:inline-block;padding:10px 18px;border-radius:6px;background:#4a5b9e;color:#fff;text-decoration:none';
  return [
    `<div lang="${language}" dir="${language === 'ar' ? 'rtl' : 'ltr'}" style="${page}">`,
    ...paragraphs.map((paragraph) => `<p>${escapeHtml(paragraph).replace(/\r\n?|\n/g, '<br>')}</p>`),
    link ? `<p><a href="${escapeHtml(link.url)}" style="${button}">${escapeHtml(link.label)}</a></p>` : '',
    code ? `<p style="font-size:28px;font-weight:600;letter-spacing:4px">${escapeHtml(code)}</p>` : '',
    '</div>',
  ].join('');
}

export function composeMail(from: string, mail: Mail): SendMailOptions {
  return {
    from,
    to: { name: '', address: mail.to },
    replyTo: mail.replyTo && { name: '', address: mail.replyTo },
    subject: mail.subject,
    headers: { 'Content-Language': mail.language },
    text: { raw: asText(mail) },
    html: asHtml(mail),
  };
}
