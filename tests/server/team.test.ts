import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { resetPassword } from '../../src/server/platform/identity/operator-resets';
import { apiOf, confirmedUser, identityOf, newEmail, ONBOARDING, shopOwner } from '../support/client';
import { databaseOf } from '../support/database';
import { colleague, invite, setPlan, signInWithTemporary, tokenIn } from '../support/identity';
import { htmlOf, startMailbox } from '../support/mailbox';
import { startServer } from '../support/server';

let server;
beforeAll(async () => {
  server = await startServer({ PLINTH_DEFAULT_PLAN: 'BUSINESS_MONTHLY' });
  // The first company has no limits.
  await shopOwner(server);
});
afterAll(() => server.remove());

const pathOf = ({ companyId }, email) => `/company/${companyId}/user/${encodeURIComponent(email)}`;
const usersOf = async ({ api, companyId }) => (await api('GET', `/company/${companyId}/users`)).body.items;
const withLink = (step, token, api = apiOf(server)) => api('POST', `/invitation/${step}`, { token });
const statusesOf = async (calls) => (await Promise.all(calls)).map(({ status }) => status).toSorted();

describe('invitations', () => {
  it('invites by a link that sets a password and works once', async () => {
    const owner = await shopOwner(server);
    const address = `${'a.long+name'.repeat(5)}@${'sub.'.repeat(15)}example.com`;
    const { body, token } = await invite(owner, 'READ ONLY', ` ${address.toUpperCase()} `);
    expect(server.output).toContain(body.link);
    expect(await usersOf(owner)).toEqual([
      { fullName: 'Test User', email: owner.email, role: 'ADMIN', companyId: owner.companyId, status: 'ACTIVE' },
      { fullName: 'Invited Person', email: address, role: 'READ ONLY', companyId: owner.companyId, status: 'INVITED' },
    ]);
    expect(JSON.stringify(await server.sql('select * from invitations'))).not.toContain(token);
    await owner.api('PUT', pathOf(owner, address), { role: 'MEMBER' });
    expect((await withLink('read', token)).body).toEqual({ company: 'Test shop', email: address, role: 'MEMBER' });

    const session = await signInWithTemporary(server, address, (await withLink('claim', token)).body.temporaryPassword);
    const api = apiOf(server, session.getIdToken().getJwtToken());
    expect(await statusesOf([withLink('accept', token, api), withLink('accept', token, api)])).toEqual([200, 404]);
    expect((await (await identityOf(server)).signIn(address)).getIdToken().payload).toMatchObject({
      companyId: owner.companyId,
      displayName: 'Invited Person',
      role: [{ model: 'W:R', company: 'R' }],
    });
    expect(await statusesOf([withLink('read', token), withLink('claim', token)])).toEqual([404, 404]);
  });

  it('voids a link when it is resent, withdrawn or a week old', async () => {
    const owner = await shopOwner(server);
    const resent = await invite(owner);
    const withdrawn = await invite(owner);
    const old = await invite(owner);
    const again = await owner.api('POST', `${pathOf(owner, resent.email)}/resend`);
    await owner.api('DELETE', pathOf(owner, withdrawn.email));
    await server.sql(
      `update invitations set expires_at = expires_at - ${7 * 24 * 3_600_000} where email = '${old.email}'`,
    );
    expect(await statusesOf([resent, withdrawn, old].map(({ token }) => withLink('claim', token)))).toEqual([
      404, 404, 404,
    ]);
    expect((await withLink('read', tokenIn(again.body.link))).status).toBe(200);
    expect((await usersOf(owner)).map(({ status }) => status)).toEqual(['ACTIVE', 'INVITED', 'EXPIRED']);
    expect((await owner.api('POST', `${pathOf(owner, newEmail())}/resend`)).status).toBe(404);
  });

  it('names the field at fault', async () => {
    const owner = await shopOwner(server);
    const { email } = await invite(owner);
    for (const [address, fault] of [
      [owner.email, /in your company/],
      [email, /invited already/],
      ['nobody', /email address/],
    ])
      expect((await invite(owner, 'MEMBER', address)).body.fields).toEqual({ email: expect.stringMatching(fault) });
    expect(Object.keys((await invite(owner, 'OWNER')).body.fields)).toEqual(['role']);
  });

  it('invites a registered address as any other, and its link cannot take the account over', async () => {
    const owner = await shopOwner(server);
    const known = await confirmedUser(server);
    const stranger = await confirmedUser(server);
    const { status, body, token } = await invite(owner, 'MEMBER', known.email);
    const free = await invite(owner);
    expect([status, Object.keys(body), body.status]).toEqual([free.status, Object.keys(free.body), free.body.status]);
    expect((await known.api('GET', '/session')).body.companyId).toBeUndefined();
    expect((await withLink('claim', token)).status).toBe(409);
    expect((await withLink('accept', token, stranger.api)).status).toBe(403);
    expect((await withLink('accept', token, known.api)).body).toEqual({ companyId: owner.companyId });

    const { database, settings } = await databaseOf(server);
    await resetPassword(database, settings, stranger.email);
    expect((await withLink('claim', (await invite(owner, 'MEMBER', stranger.email)).token)).status).toBe(409);
  });

  it("mails the link in the sender's language, shows it to nobody else, and says when the mail fails", async () => {
    const smtp = await startMailbox();
    const mailing = await startServer();
    onTestFinished(() => mailing.remove());
    const owner = await shopOwner(mailing);
    await mailing.restart({ SMTP_URL: smtp.url });
    await owner.api('PUT', `/company/${owner.companyId}/basic`, { name: '<i>Çiçek</i> & Co' });
    const response = await fetch(`${mailing.url}/api/user`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${(await owner.signIn()).getJwtToken()}`,
        'content-type': 'application/json',
        'accept-language': 'tr',
      },
      body: JSON.stringify({ companyId: owner.companyId, fullName: 'Işıl', email: newEmail(), role: 'ADMIN' }),
    });
    const [mail] = smtp.received;
    expect(mail).toContain('Test User, sizi <i>Çiçek</i> & Co şirketinin');
    expect(htmlOf(mail)).toContain('&#60;i&#62;Çiçek');
    expect((await response.text()) + mailing.output).not.toContain(tokenIn(mail));

    await smtp.close();
    expect(await invite(owner)).toMatchObject({
      status: 502,
      body: { message: expect.stringContaining('could not be sent') },
    });
    expect((await usersOf(owner)).map(({ status }) => status)).toEqual(['ACTIVE', 'INVITED', 'EXPIRED']);
  });
});

describe('seats and roles', () => {
  it('holds the seat limit when invitations race, and when the plan shrinks', async () => {
    const owner = await shopOwner(server);
    const invited = await Promise.all(Array.from({ length: 9 }, () => invite(owner)));
    expect(await statusesOf(invited)).toEqual([200, 200, 200, 200, 402, 402, 402, 402, 402]);
    const [first, second] = invited.filter(({ token }) => token);
    const resend = async ({ email }) => (await owner.api('POST', `${pathOf(owner, email)}/resend`)).status;
    await server.sql(`update invitations set expires_at = 1 where email = '${first.email}'`);
    const known = await confirmedUser(server);
    const { token } = await invite(owner, 'MEMBER', known.email);
    expect([await resend(first), await resend(second)]).toEqual([402, 200]);

    await setPlan(server, owner, 'BASIC');
    expect((await withLink('accept', token, known.api)).status).toBe(402);
    await server.sql(`update companies set max_users = 2 where id = '${owner.companyId}'`);
    expect((await withLink('accept', token, known.api)).status).toBe(200);
  });

  it('changes a role and removes a user at once, whatever their token says', async () => {
    const owner = await shopOwner(server);
    const member = await colleague(server, owner);
    const rename = async () => (await member.api('PUT', `/company/${owner.companyId}/basic`, { name: 'Ours' })).status;
    expect(await rename()).toBe(403);
    await owner.api('PUT', pathOf(owner, member.email), { role: 'ADMIN' });
    expect(await rename()).toBe(200);
    expect((await owner.api('DELETE', pathOf(owner, member.email.toUpperCase()))).status).toBe(200);
    expect((await member.api('GET', `/company/${owner.companyId}`)).status).toBe(403);
    expect((await owner.api('DELETE', pathOf(owner, member.email))).status).toBe(404);
    expect((await member.api('GET', '/session')).body.removedFrom).toBe('Ours');
    expect((await member.api('POST', '/company', ONBOARDING)).status).toBe(200);
    expect(await server.sql('select sub from removals')).toEqual([]);
  });

  it('keeps the last admin, also when two admins step down together', async () => {
    const owner = await shopOwner(server);
    await invite(owner, 'ADMIN');
    const stepDown = ({ api, email }) => api('PUT', pathOf(owner, email), { role: 'MEMBER' });
    expect(await statusesOf([stepDown(owner), owner.api('DELETE', pathOf(owner, owner.email))])).toEqual([409, 409]);
    const second = await colleague(server, owner, 'ADMIN');
    expect(await statusesOf([stepDown(owner), stepDown(second)])).toEqual([200, 409]);
  });
});
