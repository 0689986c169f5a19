import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { defineMessages, ENGLISH } from '../../src/contracts/define-messages';
import { Dictionary } from '../../src/contracts/dictionary';
import { describeIssues, explain } from '../../src/contracts/issues';
import { messageSchema, parseMessage, plainMessage, serializeMessage } from '../../src/contracts/message';
import { fileMessages, joined, validationMessages } from '../../src/contracts/messages';
import { SEEDED } from '../support/files';
import { TEXTS } from '../support/texts';

const DEFINED = import.meta.glob(['../../src/**/messages.ts', '!../../src/services/messages.ts'], { eager: true });
const TRANSLATED = import.meta.glob('../../src/**/locales/messages.*.json', { eager: true, import: 'default' });
const SOURCES = import.meta.glob('../../src/**/*.{ts,tsx}', { eager: true, query: '?raw', import: 'default' });
const english = { ...ENGLISH };

const PLURAL = /_(zero|one|two|few|many|other)$/;
const placeholdersOf = (text) => [...new Set(text.match(/\{\{.*?\}\}/g))].toSorted();
const dictionary = new Dictionary(TEXTS);

/** The codes that a `messages.ts` defines. */
const codesOf = (path) =>
  Array.from(SOURCES[path].matchAll(/const (\w+) = defineMessages\(\s*'([\w.]+)'/g)).flatMap(([, name, area]) =>
    Object.keys(DEFINED[path][name]).map((key) => `${area}.${key}`),
  );

describe('the messages that ship', () => {
  const cases = Object.keys(DEFINED).flatMap((path) => ['tr', 'ar'].map((language) => [path, language]));

  it.each(cases)('%s has each text in %s beside it, with the same values', (path, language) => {
    const texts = TRANSLATED[join(dirname(path), `locales/messages.${language}.json`).replaceAll('\\', '/')];
    const codes = [...new Set(Object.keys(texts).map((key) => key.replace(PLURAL, '')))];
    expect(codes.toSorted()).toEqual(codesOf(path).toSorted());
    for (const code of codes) {
      const forms = new Intl.PluralRules(language).resolvedOptions().pluralCategories;
      const keys = code in english ? [code] : forms.map((form) => `${code}_${form}`);
      // A form such as "one" may spell its number out.
      const values = (text) => placeholdersOf(text).filter((each) => code in english || !each.startsWith('{{count'));
      for (const key of keys)
        expect([key, values(texts[key] ?? '{{missing}}')]).toEqual([
          key,
          values(english[code] ?? english[`${code}_other`]),
        ]);
    }
  });

  it('are defined in files named messages.ts alone, and no two share a code', () => {
    const defining = Object.keys(SOURCES).filter((path) => /= defineMessages\(/.test(SOURCES[path]));
    expect(defining.toSorted()).toEqual(Object.keys(DEFINED).toSorted());
    const codes = [...defining.flatMap(codesOf), ...Object.keys(TEXTS.en)];
    expect(codes.filter((code, at) => codes.indexOf(code) !== at)).toEqual([]);
  });
});

describe('a message', () => {
  const tooBig = fileMessages.tooBig({ file: 'a.glb', bytes: 2_500_000, limit: 1000 });

  it('has its code, its values and its English text', () => {
    expect(tooBig).toEqual({
      code: 'file.tooBig',
      values: { file: 'a.glb', bytes: 2_500_000, limit: 1000 },
      message: 'a.glb: File is too big. It has 2,500,000 bytes, and the limit is 1,000.',
    });
  });

  it('is translated with its figures, and with the messages in it', () => {
    expect(dictionary.translate('tr', joined.about({ subject: 'Required', cause: tooBig }))).toBe(
      'Required: a.glb: Dosya çok büyük. Boyutu 2.500.000 bayt, sınır ise 1.000.',
    );
  });

  it('runs right to left in Arabic, where a name keeps its own direction', () => {
    expect(dictionary.translate('ar', tooBig)).toMatch(/^\u200f\u2068a\.glb\u2069: \p{Script=Arabic}/u);
  });

  it('does not run into the next one', () => {
    const messages = [
      fileMessages.acceptedFormats({ names: ['GLB', '3DM'] }),
      plainMessage('Why?'),
      'It says "no."',
      tooBig,
    ];
    expect(joined.sentences({ messages }).message).toMatch(/3DM models\. Why\? It says "no\." a\.glb: .*1,000\.$/);
  });

  it('chooses its plural by the count', () => {
    const { parts } = defineMessages('test', { parts: { one: 'One part', other: '{{count, number}} parts' } });
    expect([1, 1200].map((count) => parts({ count }).message)).toEqual(['One part', '1,200 parts']);
  });

  it('keeps a user’s text as it is', async () => {
    const pieces = [
      '{{cause}}',
      '{{subject}}',
      '{{',
      '}}',
      '$t(file.acceptedFormats)',
      '$&',
      '$1',
      '<b>',
      'a',
      ' ',
      '\\',
    ];
    const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
    const property = fc.property(text, text, (subject, cause) => {
      const message = joined.about({ subject, cause });
      expect([message.message, dictionary.translate('tr', message)]).toEqual(Array(2).fill(`${subject}: ${cause}`));
      expect(parseMessage(serializeMessage(message))).toEqual(message);
    });
    await fc.assert(property, SEEDED);
  });

  it('shows as it is when its code is unknown, or it was stored as bare text', () => {
    const stored = ['a.glb: the file is empty.', '{"a": 1}', '12', '', '{'];
    expect(stored.map((text) => dictionary.translate('tr', parseMessage(text)))).toEqual(stored);
    const later = { code: 'from.later', values: {}, message: 'New.' };
    expect(['tr', 'ar'].map((language) => dictionary.translate(language, later))).toEqual(['New.', '\u2068New.\u2069']);
  });

  it('joins causes without doubling their punctuation', () => {
    const faults = ['It is from a newer Plinth.', 'name: Required', 'Try again.'];
    expect(validationMessages.fields({ faults }).message).toBe('It is from a newer Plinth; name: Required; Try again.');
  });

  it('fills in a nested key in the language that was asked for', () => {
    const nesting = new Dictionary({ tr: { status: 'Taslak', filter: '$t(status)', named: '{{name}}: $t(status)' } });
    expect([nesting.text('tr', 'filter'), nesting.text('tr', 'named', { name: 'Kilim' })]).toEqual([
      'Taslak',
      'Kilim: Taslak',
    ]);
  });

  it('is stored without control characters, which PostgreSQL refuses', () => {
    expect(parseMessage(serializeMessage(joined.about({ subject: 'a\0', cause: 'b\n' }))).message).toBe('a : b ');
  });
});

describe('zod’s issues', () => {
  const schema = z.strictObject({
    name: z.string().regex(/^a/, explain(validationMessages.oneLine)),
    size: z.number().max(5),
    kind: z.string(),
  });

  it('name each field, and are translated', () => {
    const message = describeIssues(schema.safeParse({ name: 'b', size: 6 }).error.issues);
    expect(messageSchema.parse(message)).toEqual(message);
    expect(message.message).toBe('name: Must be one line of text; size: Must be at most 5; kind: Required');
    expect(dictionary.translate('tr', message)).toBe(
      'name: Tek satırlık bir metin olmalı; size: En fazla 5 olmalı; kind: Zorunlu',
    );
  });

  it('do not ask for "1 items"', () => {
    const lengths = z.object({ name: z.string().min(1), events: z.array(z.string()).min(1), pin: z.string().min(4) });
    expect(describeIssues(lengths.safeParse({ name: '', events: [], pin: '' }).error.issues).message).toBe(
      'name: Must not be empty; events: Must not be empty; pin: Must have at least 4 characters',
    );
  });

  it('keep a text that a schema gives', () => {
    const message = describeIssues(z.number().max(1, 'Only one leg').safeParse(2).error.issues);
    expect(dictionary.translate('tr', message)).toBe('Only one leg');
  });

  it('are cut short when there are very many', () => {
    const { message } = describeIssues(z.array(z.string()).safeParse(Array(1100).fill(0)).error.issues);
    expect(message.split('; ')).toHaveLength(101);
    expect(message).toMatch(/; and 1,000 more$/);
  });
});
