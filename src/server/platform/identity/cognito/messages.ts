import { defineMessages } from '../../../../contracts/define-messages';

export const cognitoMessages = defineMessages('account', {
  signInAsBefore: 'This address has an account that signs in another way. Sign in as you did before.',
  twoStepNeedsPassword: 'This account has two-step sign-in. Sign in with your password and your code.',
});
