import { describe, expect, it, onTestFinished } from 'vitest';
import { eventually, execute, runFromPalette } from '../../support/browser';
import { newEmail, PASSWORD, shopOwner } from '../../support/client';
import { colleague, invite, setPlan } from '../../support/identity';
import { boxGlb } from '../../support/models';
import { expectPath, expectText, press, signedOutPage } from '../../support/page';
import { setUpShops } from '../../support/shop';

const shops = setUpShops();

async function openOnPlan(plan, path) {
  const owner = await shopOwner(shops.server);
  await setPlan(shops.server, owner, plan);
  return { owner, page: await shops.page(owner, path) };
}

describe('the company', () => {
  const companyOf = async (owner) => (await owner.api('GET', `/company/${owner.companyId}/basic`)).body;

  it('shows its usage, after a retry if that did not load', async () => {
    const { page } = await openOnPlan('BASIC', '/welcomePage');
    await page.route('**/usage', (route) => route.abort());
    await execute(page, 'account.open');
    await expectText(page, 'The account could not be loaded');
    await page.unrouteAll();
    await press(page, 'Try again');
    await eventually(page.getByRole('progressbar', { name: 'Models' })).toHaveAttribute('aria-valuetext', '0 of 5');
  });

  it('does not let the user edit their name, or a subdomain on a server that has none', async () => {
    const { page } = await openOnPlan('BASIC', '/account');
    await eventually(page.getByLabel('Last name')).toHaveValue('User');
    await eventually(page.getByLabel('Last name')).not.toBeEditable();
    await eventually(page.getByLabel('Custom subdomain')).toHaveAccessibleDescription(/not set up/);
  });

  it('keeps what was typed when a field is refused, and saves it after a server restart', async () => {
    const { page, owner } = await openOnPlan('BASIC', '/account');
    await page.getByLabel('Company name').fill('Oak & <Elm>');
    await page.getByLabel('Phone').fill('call me');
    await press(page, 'Save changes');
    await eventually(page.getByLabel('Phone')).toHaveAccessibleDescription('You must enter a valid phone number');
    await page.getByLabel('Phone').fill('+90 232 000 00 00');

    await shops.server.restart();
    await press(page, 'Save changes');
    await expectText(page, 'Your changes are saved');
    await page.reload();
    await eventually(page.getByLabel('Company name')).toHaveValue('Oak & <Elm>');
    expect((await companyOf(owner)).phone).toBe('+90 232 000 00 00');
  });

  it('saves only the fields that were changed', async () => {
    const { page, owner } = await openOnPlan('BASIC', '/account');
    await page.getByLabel('Address').fill('1 Mill Lane');
    await owner.api('PUT', `/company/${owner.companyId}/basic`, { name: 'Renamed elsewhere' });
    await press(page, 'Save changes');
    await expectText(page, 'Your changes are saved');
    expect(await companyOf(owner)).toMatchObject({ name: 'Renamed elsewhere', address: '1 Mill Lane' });
  });

  it('saves other fields beside a website that an earlier release took', async () => {
    const owner = await shopOwner(shops.server);
    await shops.server.sql(`update companies set profile = replace(profile, '"city"', '"website":"not yet","city"')
      where id = '${owner.companyId}'`);
    const page = await shops.page(owner, '/account');
    await page.getByLabel('Address').fill('1 Mill Lane');
    await press(page, 'Save changes');
    await expectText(page, 'Your changes are saved');
    expect(await companyOf(owner)).toMatchObject({ website: 'not yet', address: '1 Mill Lane' });
  });

  it('lists a domain in its own letters', async () => {
    const { page } = await shops.open('/accountSecurity');
    await execute(page, 'account.allowDomain', { domain: 'halı.com.tr' });
    await press(page, 'Remove halı.com.tr');
    await expectText(page, 'Any site may frame your viewer');
  });

  it('takes a subdomain only if it is available', async () => {
    await shops.server.restart({ PLINTH_WILDCARD_DOMAIN: 'shops.example' });
    onTestFinished(() => shops.server.restart());
    const { page, owner } = await openOnPlan('BASIC', '/account');
    await page.getByLabel('Custom subdomain').fill('www');
    await press(page, 'Save changes');
    await eventually(page.getByLabel('Custom subdomain')).toHaveAccessibleDescription(
      'This subdomain is not available',
    );
    await page.getByLabel('Custom subdomain').fill('oak');
    await press(page, 'Save changes');
    await expectText(page, 'Your changes are saved');
    expect((await companyOf(owner)).customDomain).toBe('oak');
  });
});

describe('the team', () => {
  const openTeam = () => openOnPlan('BUSINESS_MONTHLY', '/accountSettings');
  const linkFor = (page, email) => page.getByLabel(`Invitation link for ${email}`);

  async function addUser(page, email) {
    await page.getByLabel('Full name').fill('Nadia Haddad');
    await page.getByRole('textbox', { name: 'Email' }).fill(email);
    await page.getByRole('combobox', { name: 'Role' }).selectOption('ADMIN');
    await press(page, 'Add user');
  }

  async function openWithAdmin() {
    const owner = await shopOwner(shops.server);
    await setPlan(shops.server, owner, 'BUSINESS_MONTHLY');
    const user = await colleague(shops.server, owner, 'ADMIN');
    return { user, email: user.email, page: await shops.page(owner, '/accountSettings') };
  }

  it('cannot grow on the Basic plan', async () => {
    const { page } = await openOnPlan('BASIC', '/account');
    await page
      .getByRole('navigation', { name: /Account pages/ })
      .getByRole('link', { name: 'Access and Collaboration' })
      .click();
    await expectText(page, 'Adding users needs a Business or Enterprise plan.');
    await eventually(page.getByRole('button', { name: 'Add user' })).toBeDisabled();
  });

  it('refuses an address that is in it already, and invites the corrected one', async () => {
    const { page, owner } = await openTeam();
    const email = newEmail();
    await addUser(page, owner.email);
    await expectText(page, 'This person is in your company already');
    await page.getByRole('textbox', { name: 'Email' }).fill(email);
    await press(page, 'Add user');
    await expectText(page, 'Invitation sent successfully');
    await eventually(page.getByRole('row', { name: /Nadia Haddad/ })).toContainText('Invited');
    await expectText(page, 'Seats taken: 2 of 5');
  });

  it('voids the first link when an invitation is sent again', async () => {
    const { page } = await openTeam();
    const email = newEmail();
    await addUser(page, email);
    const link = linkFor(page, email);
    const first = await link.inputValue();
    await press(page, `Resend the invitation to ${email}`);
    await eventually(link).not.toHaveValue(first);

    const guest = await signedOutPage(shops.browser, first);
    await eventually(guest.getByRole('alert')).toContainText('This invitation has expired');
  });

  it('is joined by the link of an invitation that was sent again', async () => {
    const { page } = await openTeam();
    const email = newEmail();
    await addUser(page, email);
    const link = linkFor(page, email);
    const first = await link.inputValue();
    await press(page, `Resend the invitation to ${email}`);
    await eventually(link).not.toHaveValue(first);

    const guest = await signedOutPage(shops.browser, await link.inputValue());
    await eventually(guest.getByRole('heading')).toHaveText('Join Test shop');
    await guest.getByLabel('New password').fill(PASSWORD);
    await guest.getByLabel('Re-type password').fill(PASSWORD);
    await press(guest, 'Set password');
    await eventually(guest.getByRole('heading')).toHaveText('Welcome to the team');
    await press(guest, 'Go to Dashboard');
    await execute(guest, 'account.open');
    await eventually(guest.getByLabel('First name')).toHaveValue('Nadia');
  });

  it('leaves a demoted admin the account page to read, and says why another is closed', async () => {
    const { page, user, email } = await openWithAdmin();
    const guest = await shops.page(user, '/account');
    await eventually(guest.getByLabel('First name')).toHaveValue('Invited');
    await page.getByRole('button', { name: `change the role of ${email}` }).click();
    await page.getByRole('menuitemradio', { name: 'Member' }).click();
    await expectText(page, 'is now: Member');
    // Any reply would tell the page, and this one does not wait for a poll.
    await execute(guest, 'account.refresh');
    await expectText(guest, 'Your role is now: Member');
    await eventually(guest.getByLabel('Company name')).not.toBeEditable();
    await eventually(guest.getByRole('row', { name: email })).toContainText('Member');
    await guest.goto(`${shops.server.url}/accountSettings`);
    await expectText(guest, 'That page is not open to your role');
    await expectPath(guest, '/welcomePage');
  });

  it('tells a member who may no longer edit that their unsaved edits stay, and saves them later', async () => {
    const owner = await shopOwner(shops.server);
    await setPlan(shops.server, owner, 'BUSINESS_MONTHLY');
    const member = await colleague(shops.server, owner);
    const { id } = await owner.upload({ 'Crate.glb': await boxGlb() });
    const page = await shops.page(member, `/editor/glb/${id}/0/false`);
    await execute(page, 'model.inspect');
    await execute(page, 'details.set', { name: 'Oak crate' });
    async function become(role) {
      await owner.api('PUT', `/company/${owner.companyId}/user/${encodeURIComponent(member.email)}`, { role });
      await execute(page, 'account.refresh');
    }
    await become('READ ONLY');
    await expectText(page, 'Your role is now: Read only. Your unsaved edits stay in this tab.');
    await become('MEMBER');
    await expectText(page, 'Your role is now: Member');
    await execute(page, 'model.save');
    expect((await owner.api('GET', `/model/${id}`)).body.name).toBe('Oak crate');
  });

  it('is joined by someone who takes the models of their trial company along', async () => {
    const host = await shopOwner(shops.server);
    await setPlan(shops.server, host, 'BUSINESS_MONTHLY');
    const user = await shopOwner(shops.server);
    const { id } = await user.upload({ 'Crate.glb': await boxGlb() });
    const page = await shops.page(user, `/join/${(await invite(host, 'MEMBER', user.email)).token}`);
    await page.getByRole('radio', { name: /^Delete the company/ }).check();
    await press(page, 'Accept the invitation');
    await press(page.getByRole('alertdialog').or(page.getByRole('dialog')), 'Cancel');
    await page.getByRole('radio', { name: /^Take my models along/ }).check();
    await press(page, 'Accept the invitation');
    await expectPath(page, '/welcomePage');
    expect((await host.api('GET', `/model/${id}`)).body.name).toBe('Crate');
  });

  it('changes a role from the palette', async () => {
    const { page } = await openWithAdmin();
    await eventually(page.getByRole('row')).toHaveCount(3);
    await runFromPalette(page, 'Change role', 'Invited', 'Read only');
    await expectText(page, 'is now: Read only');
  });

  it('deletes a user, who is told so and may found a company', async () => {
    const { page, user, email } = await openWithAdmin();
    const guest = await shops.page(user, '/welcomePage');
    await press(page, `Delete ${email}`);
    await expectText(page, 'Are you sure you want to delete this user?');
    await press(page, 'Delete');
    await expectText(page, 'User deleted successfully');
    await eventually(page.getByRole('row')).toHaveCount(2);
    await guest.reload();
    await eventually(guest).toHaveURL(`${shops.server.url}/onboarding`);
    await eventually(guest.getByRole('heading')).toHaveText(/You are no longer in .*Test shop/);
    await press(guest, 'Set up a company of my own');
    await eventually(guest.getByLabel('Industry')).toBeVisible();
  });
});
