import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createMailer } from '../../src/server/platform/mail/mail';
import { smtpOptions } from '../../src/server/platform/mail/smtp/options';
import * as networks from '../../src/server/platform/networks';
import { readSettings } from '../../src/server/platform/settings/settings';
import { apiOf, newEmail, ONBOARDING, PASSWORD } from '../support/client';
import { loopbackCertificate } from '../support/https';
import { wireOf } from '../support/identity';
import { startMailbox } from '../support/mailbox';
import { PATIENT } from '../support/patience';
import { startServer } from '../support/server';

const withLogin = (url) => url.replace('//', '//shop%40example.com:relay-secret@');

it.each([
  ['Shop <a@example.com>', { PLINTH_MAIL_FROM: 'Shop <a@example.com>', SMTP_URL: 'smtp://b%40example.com:x@relay' }],
  ['Plinth <b@example.com>', { SMTP_URL: 'smtp://b@example.com:x@relay', PLINTH_PUBLIC_URL: 'https://3d.example.com' }],
  [
    'Plinth <plinth@example.com>',
    { SMTP_URL: 'smtp://key%:x@relay', PLINTH_PUBLIC_URL: 'https://www.example.com:8443' },
  ],
  ['Plinth <c@example.com>', { PLINTH_PUBLIC_URL: 'https://192.0.2.1', PLINTH_OPERATOR_EMAIL: 'c@example.com' }],
  ['Plinth <plinth@localhost>', { PLINTH_PUBLIC_URL: 'http://[::1]' }],
])('sends as %s', (sender, settings) => {
  expect(readSettings(settings).PLINTH_MAIL_FROM).toBe(sender);
});

describe('STARTTLS', () => {
  const mail = { to: 'ayse@example.com', language: 'en', subject: 'Code', paragraphs: [], code: '123456' };

  async function open(query = '', options = {}) {
    const relay = await startMailbox(options);
    onTestFinished(relay.close);
    // The stand-in is on loopback, and passes for another machine.
    const elsewhere = vi.spyOn(networks, 'isAmong').mockReturnValue(false);
    onTestFinished(() => elsewhere.mockRestore());
    const SMTP_URL = withLogin(relay.url) + query;
    return { relay, mailer: createMailer(readSettings({ SMTP_URL })) };
  }

  it('is required of every host but this machine', () => {
    const required = (host) => smtpOptions(`smtp://${host}:587`).requireTLS;
    expect(['LocalHost', '127.0.0.1', '127.8.0.1', '[::1]'].filter(required)).toEqual([]);
    const others = ['mail.example.com', 'postfix', '10.0.0.5', '127.0.0.1.example.com', 'localhost.example.com'];
    expect(others.filter(required)).toEqual(others);
  });

  it('keeps the password and the mail from a relay that lacks it', async () => {
    const { relay, mailer } = await open();
    await expect(mailer.check(mail.to)).rejects.toThrow('STARTTLS');
    await expect(mailer.send(mail)).rejects.toThrow('STARTTLS');
    expect([relay.logins, relay.received]).toEqual([[], []]);
  });

  it.each(['?requireTLS=false', '?ignoreTLS=true'])('is waived by %s', async (query) => {
    const { relay, mailer } = await open(query);
    await mailer.check(mail.to);
    await mailer.send(mail);
    expect(relay.received).toHaveLength(1);
  });

  it('comes before the login', async () => {
    const { cert, key } = loopbackCertificate();
    const query = `?${new URLSearchParams({ 'tls.servername': 'localhost', 'tls.ca': cert.toString() })}`;
    const { relay, mailer } = await open(query, { disabledCommands: [], authOptional: false, cert, key });
    await mailer.check(mail.to);
    await mailer.send(mail);
    expect(relay.logins.map(({ secure }) => secure)).toEqual([true, true]);
  });
});

describe('a server with only SMTP_URL', () => {
  let relay;
  let server;
  let call;
  let admin;

  async function signUp() {
    const email = newEmail();
    await call('SignUp', { Username: email, Password: PASSWORD });
    return email;
  }

  async function signedInUser() {
    const email = await signUp();
    const [, Username, ConfirmationCode] = /confirm-user\/([\w-]+)\/(\d+)/.exec(relay.received.at(-1));
    await call('ConfirmSignUp', { Username, ConfirmationCode });
    return { email, api: apiOf(server, (await call.signIn(email)).AuthenticationResult.IdToken) };
  }

  function refuseAt(command) {
    relay.refuseAt(command);
    onTestFinished(() => relay.refuseAt());
  }

  const mailVerdict = async () => (await admin.api('POST', '/setUp/check')).body.verdicts.at(-1);

  beforeAll(async () => {
    relay = await startMailbox({ authOptional: false });
    server = await startServer({ SMTP_URL: withLogin(relay.url) }, { alone: true });
    call = await wireOf(server);
    admin = await signedInUser();
    await admin.api('POST', '/company', ONBOARDING);
  });
  afterAll(() => Promise.all([server.remove(), relay.close()]));

  it('sends as the relay’s user', () => {
    expect(relay.received[0]).toContain('From: Plinth <shop@example.com>');
  });

  it.each(['MAIL', 'RCPT', 'DATA'])('says to all alike that nothing was sent, when refused at %s', async (command) => {
    const waiting = await signUp();
    refuseAt(command);
    const refused = await call('SignUp', { Username: newEmail(), Password: PASSWORD });
    expect(refused.__type).toBe('CodeDeliveryFailureException');
    for (const operation of ['ResendConfirmationCode', 'ForgotPassword'])
      for (const Username of [waiting, newEmail()]) expect(await call(operation, { Username })).toEqual(refused);

    relay.refuseAt();
    const unknown = newEmail();
    for (const Username of [unknown, waiting])
      expect(await call('ForgotPassword', { Username })).toHaveProperty('CodeDeliveryDetails');
    await vi.waitFor(() => expect(relay.received.at(-1)).toContain('recovery code'), PATIENT);
    expect(relay.received.join()).not.toContain(unknown);
  });

  it('does not count a refused mail against the account', async () => {
    refuseAt('MAIL');
    for (let count = 0; count < 6; count++) await call('ForgotPassword', { Username: admin.email });
    relay.refuseAt();
    expect(await call('ForgotPassword', { Username: admin.email })).toHaveProperty('CodeDeliveryDetails');
    await vi.waitFor(() => expect(relay.received.at(-1)).toContain(`To: ${admin.email}`), PATIENT);
  });

  it('says that the guide was not sent, and keeps the company', async () => {
    const { api } = await signedInUser();
    refuseAt('MAIL');
    const reply = await api('POST', '/company', { ...ONBOARDING, sendGuide: true });
    expect(reply).toMatchObject({ status: 200, body: { guideSent: false } });
  });

  it('mails the admin who checks the set-up, ten times an hour, and gives the relay’s answer', async () => {
    const route = `Plinth <shop@example.com> → ${admin.email}`;
    expect(await mailVerdict()).toEqual({ check: 'mail', state: 'passed', detail: `${route}\n250 Queued as 42` });
    expect(relay.received.at(-1)).toContain(`To: ${admin.email}`);

    refuseAt('MAIL');
    const failed = { check: 'mail', state: 'failed', detail: expect.stringContaining('553 Sender not allowed') };
    for (let check = 2; check <= 10; check++) expect(await mailVerdict()).toEqual(failed);
    expect(await mailVerdict()).toMatchObject({ state: 'skipped' });
  });
});
