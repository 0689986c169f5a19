import { expect, it } from 'vitest';
import { writeCsv } from '../../../src/plugins/analytics/csv';
import { periodBefore, periodOf } from '../../../src/plugins/analytics/periods';
import { cover } from '../../../src/plugins/analytics/server/spans';
import { noise } from '../../support/models';

it.each([
  ['today', '2024-03-31', '2024-03-31', '2024-03-31'],
  ['week', '2024-03-03', '2024-02-26', '2024-03-03'],
  ['month', '2024-03-31', '2024-02-29', '2024-03-31'],
  ['month', '2024-01-15', '2023-12-15', '2024-01-15'],
  ['quarter', '2024-03-30', '2024-01-01', '2024-03-30'],
  ['thisMonth', '2024-03-15', '2024-03-01', '2024-03-15'],
  ['previousMonth', '2023-03-31', '2023-02-01', '2023-02-28'],
  ['thisYear', '2024-03-15', '2024-01-01', '2024-03-15'],
])('takes the preset %s on %s as %s to %s', (preset, today, dateFrom, dateTo) => {
  expect(periodOf(preset, today)).toEqual({ dateFrom, dateTo });
});

it('compares with as many days before', () => {
  expect(periodBefore({ dateFrom: '2024-03-01', dateTo: '2024-03-07' })).toEqual({
    dateFrom: '2024-02-23',
    dateTo: '2024-02-29',
  });
});

it('covers any period exactly once, with whole spans and few of them', () => {
  for (let seed = 1; seed <= 500; seed++) {
    const from = Math.floor(noise(seed, 1) * 1000) - 100;
    const to = from + 1 + Math.floor(noise(seed, 2) ** 3 * 3000);
    let reached = from;
    let spans = 0;
    for (const { span, ...range } of cover(from, to)) {
      expect([range.from - reached, range.from % span, range.to % span].map(Math.abs)).toEqual([0, 0, 0]);
      reached = range.to;
      spans = spans + (range.to - range.from) / span;
    }
    expect(reached).toBe(to);
    expect(spans).toBeLessThanOrEqual((to - from) / 96 + 2 * (23 + 3));
  }
});

it('writes any text as one CSV cell that is no formula', () => {
  const letters = [...'=+-@\t\r\n",; aİع'];
  for (let seed = 1; seed <= 500; seed++) {
    const text = Array.from(
      { length: 1 + (seed % 6) },
      (_, at) => letters[Math.floor(noise(seed, at) * letters.length)],
    ).join('');
    const cell = /^\uFEFF"((?:[^"]|"")*)",7\r\n$/.exec(writeCsv([[text, 7]]))[1].replaceAll('""', '"');
    expect(cell).toBe(/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);
  }
});
