import { expect, it, onTestFinished } from 'vitest';
import { eventually, execute, newPage, runFromPalette } from '../support/browser';
import { newEmail, PASSWORD, shopOwner } from '../support/client';
import { setPlan } from '../support/identity';
import { setUpShops } from '../support/shop';

const shops = setUpShops();

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const shows = (page, text) => eventually(page.getByText(text).first()).toBeVisible();

it('edits the company, keeps what was typed when that fails, and meters usage', async () => {
  const owner = await shopOwner(shops.server);
  await setPlan(shops.server, owner, 'BASIC');
  const page = await shops.page(owner, '/welcomePage');
  await page.route('**/usage', (route) => route.abort(), { times: 1 });
  await execute(page, 'account.open');
  await shows(page, 'The account could not be loaded');
  await press(page, 'Try again');
  await eventually(page.getByRole('progressbar', { name: 'Models' })).toHaveAttribute('aria-valuetext', '0 of 5');
  await eventually(page.getByLabel('Last name')).toHaveValue('User');
  await eventually(page.getByLabel('Last name')).not.toBeEditable();
  await eventually(page.getByLabel('Custom subdomain')).toHaveAccessibleDescription(/not set up/);

  await page.getByLabel('Company name').fill('Oak & <Elm>');
  await page.getByLabel('Phone').fill('call me');
  await press(page, 'Save changes');
  await eventually(page.getByLabel('Phone')).toHaveAccessibleDescription('You must enter a valid phone number');
  await page.getByLabel('Phone').fill('+90 232 000 00 00');

  await shops.server.restart({ PLINTH_WILDCARD_DOMAIN: 'shops.example' });
  await press(page, 'Save changes');
  await shows(page, 'Your changes are saved');
  await page.reload();
  await eventually(page.getByLabel('Company name')).toHaveValue('Oak & <Elm>');
  await page.getByLabel('Address').fill('1 Mill Lane');
  await owner.api('PUT', `/company/${owner.companyId}/basic`, { name: 'Renamed elsewhere' });
  await page.getByLabel('Custom subdomain').fill('www');
  await press(page, 'Save changes');
  await eventually(page.getByLabel('Custom subdomain')).toHaveAccessibleDescription('This subdomain is not available');
  await page.getByLabel('Custom subdomain').fill('oak');
  await press(page, 'Save changes');
  await shows(page, 'Your changes are saved');
  expect((await owner.api('GET', `/company/${owner.companyId}/basic`)).body).toMatchObject({
    name: 'Renamed elsewhere',
    address: '1 Mill Lane',
    phone: '+90 232 000 00 00',
    customDomain: 'oak',
  });

  await page
    .getByRole('navigation', { name: /Account pages/ })
    .getByRole('link', { name: 'Access and Collaboration' })
    .click();
  await shows(page, 'Adding users needs a Business or Enterprise plan.');
  await eventually(page.getByRole('button', { name: 'Add user' })).toBeDisabled();
  expect(page.faults).toEqual([]);
});

it('invites a user by a copied link, changes their role and deletes them', async () => {
  const owner = await shopOwner(shops.server);
  const email = newEmail();
  await setPlan(shops.server, owner, 'BUSINESS_MONTHLY');
  const page = await shops.page(owner, '/accountSettings');
  await page.getByLabel('Full name').fill('Nadia Haddad');
  await page.getByRole('textbox', { name: 'Email' }).fill(owner.email);
  await page.getByRole('combobox', { name: 'Role' }).selectOption('ADMIN');
  await press(page, 'Add user');
  await shows(page, 'This person is in your company already');
  await page.getByRole('textbox', { name: 'Email' }).fill(email);
  await press(page, 'Add user');
  await shows(page, 'Invitation sent successfully');
  await eventually(page.getByRole('row', { name: /Nadia Haddad/ })).toContainText('Invited');
  await shows(page, 'Seats taken: 2 of 5');
  const link = page.getByLabel(`Invitation link for ${email}`);
  const first = await link.inputValue();
  await press(page, `Resend the invitation to ${email}`);
  await eventually(link).not.toHaveValue(first);

  const guest = await newPage(shops.browser);
  onTestFinished(() => guest.context().close());
  await guest.goto(first);
  await eventually(guest.getByRole('alert')).toContainText('This invitation has expired');
  await guest.goto(await link.inputValue());
  await eventually(guest.getByRole('heading')).toHaveText('Join Test shop');
  await guest.getByLabel('New password').fill(PASSWORD);
  await guest.getByLabel('Re-type password').fill(PASSWORD);
  await press(guest, 'Set password');
  await press(guest, 'Go to Dashboard');
  await execute(guest, 'account.open');
  await eventually(guest.getByLabel('First name')).toHaveValue('Nadia');

  await page.getByRole('button', { name: `change the role of ${email}` }).click();
  await page.getByRole('menuitemradio', { name: 'Member' }).click();
  await shows(page, 'is now: Member');
  await press(guest, 'Save changes');
  await eventually(guest).toHaveURL(`${shops.server.url}/welcomePage`);

  await runFromPalette(page, 'Change role', 'Nadia', 'Read only');
  await shows(page, 'is now: Read only');
  await press(page, `Delete ${email}`);
  await shows(page, 'Are you sure you want to delete this user?');
  await press(page, 'Delete');
  await shows(page, 'User deleted successfully');
  await eventually(page.getByRole('row')).toHaveCount(2);
  await guest.reload();
  await eventually(guest).toHaveURL(`${shops.server.url}/onboarding`);
  expect([...page.faults, ...guest.faults]).toEqual([]);
});
