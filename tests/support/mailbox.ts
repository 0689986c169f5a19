import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

/**
 * A real SMTP server on loopback, which keeps what it is sent. `options` are smtp-server's.
 * `refuseAt(command)` makes it refuse every sender at MAIL, at RCPT as Postfix does, or once it has the DATA.
 */
export async function startMailbox(options = {}) {
  const received = [];
  const logins = [];
  let refusingAt;
  const refusal = (command) =>
    command === refusingAt ? Object.assign(new Error('Sender not allowed'), { responseCode: 553 }) : null;
  const smtp = new SMTPServer({
    authOptional: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    allowInsecureAuth: true,
    onAuth({ username, password }, { secure }, done) {
      logins.push({ username, password, secure });
      done(null, { user: username });
    },
    onMailFrom: (_address, _session, done) => done(refusal('MAIL')),
    onRcptTo: (_address, _session, done) => done(refusal('RCPT')),
    async onData(stream, _session, done) {
      const mail = await text(stream);
      if (!refusal('DATA')) received.push(mail);
      done(refusal('DATA'), 'Queued as 42');
    },
    ...options,
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  return {
    received,
    logins,
    refuseAt: (command?) => void (refusingAt = command),
    url: `smtp://127.0.0.1:${smtp.server.address().port}`,
    close: () => new Promise((resolve) => smtp.close(resolve)),
  };
}

/** A mail's HTML part, decoded. */
export function htmlOf(mail) {
  const [head, body] = mail.slice(mail.indexOf('Content-Type: text/html')).split(/\r?\n\r?\n/);
  const encoded = body.split(/\r?\n--/)[0];
  if (head.includes('base64')) return Buffer.from(encoded, 'base64').toString();
  const bytes = encoded
    .replace(/=\r?\n/g, '')
    .replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1').toString();
}
