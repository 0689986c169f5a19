import { defineMessages } from '../../../contracts/define-messages';

export const quoteMessages = defineMessages('quoteRequest', {
  firstNameRequired: 'You must enter a first name',
  lastNameRequired: 'You must enter a last name',
  emailRequired: 'You must enter an email',
  emailInvalid: 'You must enter a valid email',
  organizationRequired: 'You must enter a company',
  phoneRequired: 'You must enter a phone',
  noQuantity: 'Choose a quantity for at least one kind of product',
  incomplete: 'Incomplete request',
});
