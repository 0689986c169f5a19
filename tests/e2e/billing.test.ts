import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { eventually, launchBrowser, signedInPage } from '../support/browser';
import { shopOwner } from '../support/client';
import { startServer } from '../support/server';
import { startStripe } from '../support/stripe';

let server;
let stripe;
let browser;
beforeAll(async () => {
  stripe = await startStripe();
  [server, browser] = await Promise.all([startServer(stripe.settings), launchBrowser()]);
});
afterAll(() => Promise.all([server.remove(), stripe.close(), browser.close()]));

const button = (page, name) => page.getByRole('button', { name });
const card = (page, name) => page.getByRole('region', { name, exact: true });

async function open(path) {
  const page = await signedInPage(browser, server, await shopOwner(server), path);
  onTestFinished(() => page.context().close());
  return page;
}

it('upgrades at Stripe, shows the result, and cancels down to Basic', async () => {
  const page = await open('/billing');
  await eventually(card(page, 'Basic')).toContainText(
    /Free.*1 account.*100 MB storage or up to 5 models.*Current plan/,
  );
  await eventually(card(page, 'Business')).toContainText(/\$349 USD\/month5 accounts5 GB storage or up to 250 models/);
  await page.getByRole('switch', { name: 'Yearly' }).click();
  await eventually(card(page, 'Business').getByRole('link', { name: 'Contact us' })).toHaveAttribute(
    'href',
    /^mailto:plinth@localhost\?subject=.*yearly/,
  );
  await page.getByRole('switch', { name: 'Yearly' }).click();

  await button(page, 'Upgrade to Business').click();
  await button(page, 'Pay 34900 cents').click();
  await eventually(page.getByRole('tabpanel', { name: 'Payment' })).toContainText(
    'CongratulationsYour account was successfully upgraded.',
  );
  await button(page, 'Go to dashboard').click();
  await eventually(page).toHaveURL(`${server.url}/billing`);
  await eventually(card(page, 'Business')).toContainText('Current plan');
  await eventually(page.getByRole('tab', { name: 'Payment' })).toHaveCount(0);
  await eventually(page.getByText(/Your subscription renews on/)).toBeVisible();

  await button(page, 'Manage billing').click();
  await eventually(page).toHaveURL(/\/portal\/bps_/);
  await page.goBack();
  await button(page, 'Switch to Basic').click();
  await button(page, 'Cancel subscription').click();
  await eventually(page.getByText(/Your subscription ends on/)).toBeVisible();
  expect(page.faults).toEqual([]);
});

it('buys credits in a new tab, and shows an unpaid checkout as failed', async () => {
  const page = await open('/creditBalance');
  const amount = page.getByLabel('Number of credits');
  const balance = page.getByRole('tabpanel').getByRole('status');
  await eventually(balance).toHaveText('250 Enough for 5 products');
  await amount.fill('12');
  await eventually(page.getByText('Enter a whole number from 50 to 99,999,999')).toBeVisible();
  await eventually(button(page, 'Buy credits')).toBeDisabled();
  await amount.fill('1,250');
  const [tab] = await Promise.all([page.context().waitForEvent('page'), button(page, 'Buy for $12.50').click()]);
  await eventually(button(tab, 'Pay 1250 cents')).toBeVisible();

  await page.goto(`${server.url}/billingStatus?plan=PLINTH_CREDIT&session_id=${stripe.at(tab.url()).id}`);
  await eventually(page.getByRole('tabpanel').getByRole('alert')).toContainText('Something went wrong!Failed.');
  stripe.pay(tab.url());
  await button(page, 'Check again').click();
  await eventually(page.getByRole('heading', { name: 'Congratulations' })).toBeVisible();
  await button(page, 'Go to dashboard').click();
  await eventually(page).toHaveURL(`${server.url}/creditBalance`);
  await eventually(balance).toHaveText('1,500 Enough for 30 products');
  await eventually(page.getByRole('row')).toHaveText([
    /Balance/,
    /Purchase.*\+1,2501,500/,
    /Welcome credits.*\+250250/,
  ]);
  expect(page.faults).toEqual([]);
});
