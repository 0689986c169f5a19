import { afterAll, describe, it } from 'vitest';
import { eventually } from '../../support/browser';
import { setUpShops } from '../../support/shop';
import { startStripe } from '../../support/stripe';

let stripe;
const shops = setUpShops(async () => {
  stripe = await startStripe();
  return stripe.settings;
});
afterAll(() => stripe.close());

const button = (page, name) => page.getByRole('button', { name });
const card = (page, name) => page.getByRole('region', { name, exact: true });

const open = async (path) => (await shops.open(path)).page;

describe('plans', () => {
  async function upgrade() {
    const page = await open('/billing');
    await button(page, 'Upgrade to Business').click();
    await button(page, 'Pay 34900 cents').click();
    await eventually(page.getByRole('tabpanel', { name: 'Payment' })).toContainText(
      'CongratulationsYour account was successfully upgraded.',
    );
    await button(page, 'Go to dashboard').click();
    await eventually(page).toHaveURL(`${shops.server.url}/billing`);
    await eventually(card(page, 'Business')).toContainText('Current plan');
    return page;
  }

  it('show their prices and limits', async () => {
    const page = await open('/billing');
    await eventually(card(page, 'Basic')).toContainText(
      /Free.*1 account.*100 MB storage or up to 5 models.*Current plan/,
    );
    await eventually(card(page, 'Business')).toContainText(
      /\$349 USD\/month5 accounts5 GB storage or up to 250 models/,
    );
  });

  it('offer contact where there is no yearly price', async () => {
    const page = await open('/billing');
    await page.getByRole('switch', { name: 'Yearly' }).click();
    await eventually(card(page, 'Business').getByRole('link', { name: 'Contact us' })).toHaveAttribute(
      'href',
      /^mailto:plinth@localhost\?subject=.*yearly/,
    );
  });

  it('are upgraded at Stripe', async () => {
    const page = await upgrade();
    await eventually(page.getByRole('tab', { name: 'Payment' })).toHaveCount(0);
    await eventually(page.getByText(/Your subscription renews on/)).toBeVisible();
  });

  it("are managed in Stripe's portal", async () => {
    const page = await upgrade();
    await button(page, 'Manage billing').click();
    await eventually(page).toHaveURL(/\/portal\/bps_/);
  });

  it('are cancelled down to Basic', async () => {
    const page = await upgrade();
    await button(page, 'Switch to Basic').click();
    await button(page, 'Cancel subscription').click();
    await eventually(page.getByText(/Your subscription ends on/)).toBeVisible();
  });
});

describe('credits', () => {
  it('are not sold below the minimum', async () => {
    const page = await open('/creditBalance');
    const amount = page.getByLabel('Number of credits');
    await amount.fill('12');
    await eventually(page.getByText('Enter a whole number from 50 to 99,999,999')).toBeVisible();
    await eventually(button(page, 'Buy credits')).toBeDisabled();
  });

  it('are bought in a new tab, and added only once the checkout is paid', async () => {
    const page = await open('/creditBalance');
    const amount = page.getByLabel('Number of credits');
    const balance = page.getByRole('tabpanel').getByRole('status');
    await eventually(balance).toHaveText('250 Enough for 5 products');
    await amount.fill('1,250');
    const [tab] = await Promise.all([page.context().waitForEvent('page'), button(page, 'Buy for $12.50').click()]);
    await eventually(button(tab, 'Pay 1250 cents')).toBeVisible();

    await page.goto(`${shops.server.url}/billingStatus?plan=PLINTH_CREDIT&session_id=${stripe.at(tab.url()).id}`);
    await eventually(page.getByRole('tabpanel').getByRole('alert')).toContainText('Something went wrong!Failed.');
    stripe.pay(tab.url());
    await button(page, 'Check again').click();
    await eventually(page.getByRole('heading', { name: 'Congratulations' })).toBeVisible();
    await button(page, 'Go to dashboard').click();
    await eventually(page).toHaveURL(`${shops.server.url}/creditBalance`);
    await eventually(balance).toHaveText('1,500 Enough for 30 products');
    await eventually(page.getByRole('row')).toHaveText([
      /Balance/,
      /Purchase.*\+1,2501,500/,
      /Welcome credits.*\+250250/,
    ]);

    const session = stripe.at(tab.url());
    stripe.refund(session);
    await stripe.deliver(shops.server);
    await page.goto(`${shops.server.url}/billingStatus?plan=PLINTH_CREDIT&session_id=${session.id}`);
    await eventually(page.getByRole('heading', { name: 'This payment went back' })).toBeVisible();
  });
});
