import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { apiOf, newEmail, shopOwner } from '../../support/client';
import { PATIENT } from '../../support/patience';
import { startServer } from '../../support/server';

const OPERATOR = 'sales@example.com';
let server;
let shop;
beforeAll(async () => {
  server = await startServer({ PLINTH_OPERATOR_EMAIL: OPERATOR });
  shop = await shopOwner(server);
});
afterEach(() => server.sql('delete from rate_limits; delete from quotes'));
afterAll(() => server.remove());

const visitor = () => ({
  simple: '1-50',
  medium: 'none',
  hard: 'none',
  complex: '200+',
  firstName: 'Zoë',
  lastName: 'Çelik',
  email: newEmail(),
  organization: '<b>Rugs</b> & Co',
  phone: '+44 113 000',
});
const ask = (body, api = apiOf(server)) => api('POST', '/create-request', body);
const stored = () => server.sql('select company_id, request from quotes');

it("stores a visitor's quote, mails it to the operator and confirms it in the visitor's language", async () => {
  const quote = visitor();
  const headers = { 'content-type': 'application/json', 'accept-language': 'tr' };
  expect(
    (await fetch(`${server.url}/api/create-request`, { method: 'POST', headers, body: JSON.stringify(quote) })).status,
  ).toBe(200);
  expect((await stored()).map(({ request }) => JSON.parse(request).name)).toEqual(['Zoë Çelik']);
  for (const part of [
    `Reply-To: ${quote.email}`,
    'Zoë Çelik',
    '<b>Rugs</b> & Co',
    quote.phone,
    'Simple products: 1-50\r\nComplex products: 200+',
  ])
    expect(server.mailTo(OPERATOR)).toContain(part);
  const confirmation = server.mailTo(`${quote.email}\r\nReply-To: ${OPERATOR}`);
  expect(confirmation).toContain('Karmaşık ürünler: 200+');
  expect(confirmation).not.toContain('Rugs');
});

it("takes a company's quote only from a member who may write", async () => {
  const quote = { medium: '50-200', companyId: shop.companyId, email: shop.email };
  const other = await shopOwner(server);
  expect([(await ask(quote)).status, (await ask(quote, other.api)).status]).toEqual([401, 403]);
  await server.sql(
    `update members set role = 'READ ONLY', company_id = '${shop.companyId}' where email = '${other.email}'`,
  );
  expect((await ask(quote, other.api)).status).toBe(403);
  expect((await ask(quote, shop.api)).status).toBe(200);
  expect(await stored()).toMatchObject([{ company_id: shop.companyId }]);
  expect(server.mailTo(OPERATOR)).toContain('Subject: Quote request from Test shop');
});

it.each([
  [{ firstName: ' ' }, 'firstName: You must enter a first name'],
  [{ lastName: undefined }, 'lastName: You must enter a last name'],
  [{ email: 'nobody' }, 'email: You must enter a valid email'],
  [{ organization: 'A\r\nBcc: x@example.com' }, 'organization: Must be one line'],
  [{ phone: undefined }, 'phone: You must enter a phone'],
  [{ simple: 'none', complex: 'none' }, 'Choose a quantity'],
  [{ hard: '7' }, 'hard: '],
])('refuses %j', async (change, message) => {
  expect(await ask({ ...visitor(), ...change })).toMatchObject({
    status: 400,
    body: { message: expect.stringContaining(message) },
  });
  expect(await stored()).toEqual([]);
});

it('limits how often one mailbox is written to, and one caller asks', async () => {
  const same = visitor();
  const statuses = [];
  for (const quote of [...Array(4).fill(same), ...Array.from({ length: 7 }, visitor)])
    statuses.push((await ask(quote)).status);
  expect(statuses).toEqual([200, 200, 200, 429, 200, 200, 200, 200, 200, 200, 429]);
});

it('keeps a quote whose mail fails, and sends that later', async () => {
  const outbox = join(server.data, 'outbox');
  const quote = visitor();
  renameSync(outbox, `${outbox}-aside`);
  writeFileSync(outbox, 'A file in the place of the folder');
  expect(await ask(quote)).toMatchObject({ status: 200, body: { mailed: false } });
  rmSync(outbox);
  renameSync(`${outbox}-aside`, outbox);
  expect(server.mailTo(quote.email)).toBeUndefined();
  await server.sql('update quotes set created_at = created_at - 3600000');
  await server.restart();
  await expect.poll(() => server.mailTo(quote.email), PATIENT).toContain('Thank you');
  expect(server.mailTo(OPERATOR)).toContain(quote.email);
});
