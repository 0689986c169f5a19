import { expect, it, vi } from 'vitest';
import { creditsFault, parseCredits } from '../../src/plugins/billing/prices';
import { Translator } from '../../src/services/i18n';

const translators = { en: new Translator(), tr: new Translator(), ar: new Translator() };
for (const [language, translator] of Object.entries(translators)) await translator.use(language);
const speaking = (language) => translators[language];

it('writes dates by the language, and a bare day as that day in every time zone', () => {
  vi.stubEnv('TZ', 'America/Los_Angeles');
  const written = ['en', 'tr', 'ar'].map((language) => speaking(language).date('2026-03-01', { dateStyle: 'long' }));
  const moment = speaking('en').dateTime('2026-03-01T02:00:00Z');
  vi.unstubAllEnvs();
  expect(written).toEqual(['March 1, 2026', '1 Mart 2026', expect.stringMatching(/^[1١] مارس/)]);
  expect(moment).toMatch(/^Feb 28, 2026, 6:00\sPM$/);
});

it.each([
  ['en', -59, 'now'],
  ['en', -3599, '59 minutes ago'],
  ['en', 3 * 86_400, 'in 3 days'],
  ['tr', -7200, '2 saat önce'],
  ['ar', -7200, 'قبل ساعتين'],
])('says in %s that %d seconds is "%s"', (language, seconds, text) => {
  expect(speaking(language).relative(seconds * 1000, 0)).toBe(text);
});

it.each([
  ['1,000', 1000],
  ['1.000', 1000],
  ['12 500', 12_500],
  ['١٬٠٠٠', 1000],
  [' 75 ', 75],
  ['1.5', 1.5],
  ['', NaN],
])('reads %j as %d credits', (text, credits) => {
  expect(parseCredits(text)).toBe(credits);
});

it('sells only as many credits as Stripe can charge for', () => {
  const sold = (credits) => !creditsFault(speaking('en'), credits, { creditsPerDollar: 100 });
  expect([49, 50, 50.5, 99_999_999, 100_000_000].map(sold)).toEqual([false, true, false, true, false]);
});

it('switches to the language chosen last, once its texts are here, and lets a plugin replace one', async () => {
  const arrive = {};
  const translator = new Translator((language) => new Promise((resolve) => (arrive[language] = resolve)));
  translator.load([{ en: { own: 'Own' }, tr: { replaced: 'Eklenti' } }]);
  const switches = [translator.use('ar'), translator.use('tr')];
  expect(translator.language).toBe('en');
  arrive.tr({ save: 'Kaydet', replaced: 'Plinth' });
  arrive.ar({ save: 'حفظ' });
  await Promise.all(switches);
  expect(['save', 'replaced', 'own'].map((key) => translator.t(key))).toEqual(['Kaydet', 'Eklenti', 'Own']);
});
