import { MAX_DOLLARS, MIN_DOLLARS, type Billing } from './contract/billing';
import type { Message } from '../../contracts/message';
import type { Translator } from '../../services';
import { parseNumber } from '../../workbench/kit/labels';

export function dollars(i18n: Translator, amount: number): string {
  const minimumFractionDigits = Number.isInteger(amount) ? 0 : 2;
  const text = i18n.number(amount, { style: 'currency', currency: 'USD', minimumFractionDigits });
  // Isolate the amount: in right-to-left text, "US$" would read "$US".
  return i18n.direction === 'rtl' ? `\u2066${text.replaceAll('\u200f', '')}\u2069` : text;
}

/** Accepts any locale's thousands separator: `1,000` is a thousand credits, never one. */
export function parseCredits(text: string): number {
  const grouped = /^\p{Nd}{1,3}([\s,.'٬]\p{Nd}{3})+$/u.test(text.trim());
  return parseNumber(grouped ? text.replace(/\P{Nd}/gu, '') : text);
}

/** Why this many credits cannot be bought at once, if they cannot. */
export function creditsFault(
  i18n: Translator,
  credits: number,
  { creditsPerDollar }: Billing['prices'],
): Message | undefined {
  const min = Math.ceil(MIN_DOLLARS * creditsPerDollar);
  const max = Math.floor((Math.round(MAX_DOLLARS * 100) * creditsPerDollar) / 100);
  return Number.isInteger(credits) && credits >= min && credits <= max
    ? undefined
    : i18n.message('billing.amount.range', { min, max });
}
