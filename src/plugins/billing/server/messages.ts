import { defineMessages } from '../../../contracts/define-messages';

export const billingMessages = defineMessages('billing', {
  notSetUp: 'Payments are not set up on this server. Its operator sets plans and credits.',
  stripeUnreachable: 'Something went wrong: Stripe cannot be reached. Please try again.',
  stripeRefused: "Something went wrong: Stripe refused the request. Please try again; the server's log has the cause.",
  alreadySubscribed: 'Your company has a subscription already. Change it under Manage billing.',
  hasPlan: 'Your company has this plan or a larger one already',
  noSubscription: 'Your company has no subscription to cancel',
  noCustomer: 'Your company has no such billing account',
  noPayment: 'Your company has no such payment',
  tooFewCredits: 'There are not enough credits: this takes {{needed, number}}, and the balance is {{balance, number}}.',
  purchaseOutOfRange: 'quantity: A purchase is from ${{min}} to ${{max}}',
  planByArrangement: 'plan: {{plan}} is by arrangement. Write to {{email}}.',
  badSignature: 'The Stripe-Signature header is missing, wrong or too old',
  stillSubscribed:
    'The company has a subscription, which cannot be cancelled while payments are not set up. Ask the operator.',
});
