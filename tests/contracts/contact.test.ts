import { expect, it } from 'vitest';
import { basicInfoSchema, inviteeSchema, onboardingSchema } from '../../src/contracts/company';
import { visitorSchema } from '../../src/plugins/quote/contract/quote';
import { inOwnLetters } from '../../src/services/own-letters';

const EMAILS = [inviteeSchema.shape.email, basicInfoSchema.shape.contactEmail, visitorSchema.shape.email];
const faultsIn = (schema, text) => schema.safeParse(text).error?.issues.map(({ message }) => message) ?? [];

it.each([
  ['İlker@example.com', 'ilker@example.com'],
  ['I\u0307lker@example.com', 'ilker@example.com'],
  ['\u200filker@example.com\u200e ', 'ilker@example.com'],
  ['info@halı.com.tr', 'info@xn--hal-lua.com.tr'],
  ['info@مثال.مصر', 'info@xn--mgbh0fb.xn--wgbh1c'],
])('reads the address %s as %s', (typed, address) => {
  expect(EMAILS.map((schema) => schema.parse(typed))).toEqual(EMAILS.map(() => address));
});

it('says which letters an address may have, and does not guess another mailbox', () => {
  for (const schema of EMAILS) {
    expect(faultsIn(schema, 'ışıl@example.com')).toEqual([expect.stringContaining('letters a to z')]);
    expect(faultsIn(schema, 'info@halı.com.tr/path')).toHaveLength(1);
  }
});

it('shows a domain in its own letters', () => {
  const stored = ['*.xn--hal-lua.com.tr:8443', 'xn--hal-lua@xn--hal-lua.com.tr', 'xn--9999999999.com'];
  expect(stored.map(inOwnLetters)).toEqual(['*.halı.com.tr:8443', 'xn--hal-lua@halı.com.tr', 'xn--9999999999.com']);
});

it('has one rule for a phone number, and one for a website', () => {
  for (const { shape } of [basicInfoSchema, visitorSchema]) {
    for (const number of ['+90 (232) 000–00–00', '0113 496 0000 ext. 12', '٠٥٠١٢٣٤٥٦٧'])
      expect(faultsIn(shape.phone, number)).toEqual([]);
    for (const text of ['call me', 'after 5', '1']) expect(faultsIn(shape.phone, text)).toHaveLength(1);
  }
  expect(faultsIn(onboardingSchema.shape.website, 'not yet')).toHaveLength(1);
  expect(faultsIn(onboardingSchema.shape.website, 'halı.com.tr')).toEqual([]);
});
