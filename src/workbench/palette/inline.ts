// A name and its values on one line, such as `roughness 0.4` or `make it this size width 180cm`.
import { untracked } from 'mobx';
import type { Fields, Resolve } from '../../core';
import { I18N } from '../../services';
import type { Argument } from '../kit/arguments';
import { shownValue } from '../kit/call-labels';
import type { Askable, Entry } from './entries';
import { best, scorer, SCORES, wordsOf, wordsOfId, type Match } from './matching';
import { expectation, optionsOf, typedValue, valueWith } from './values';

const MAX_NAME_WORDS = 8;
const MAX_NAMED = 16;
/** Few, so that the list leaves the preview in sight. */
const MAX_SHOWN = 4;

interface Reading {
  args: Fields;
  shown: string[];
  /** Free text matches anything, so it ranks lowest. */
  guessed: boolean;
  refused?: Argument;
}

function readOne(get: Resolve, { command, current }: Entry, argument: Argument, text: string): Reading[] {
  const { name, kind } = argument;
  const options = optionsOf(get, command, argument);
  if (options) {
    return best(options, scorer(text), MAX_SHOWN)
      .filter(({ score }) => score >= SCORES.aliases)
      .map(({ item }) => valueWith(argument, current, item.value))
      .map((value) => ({
        args: { [name]: value },
        shown: [shownValue(get, command, argument, value) || '–'],
        guessed: false,
      }));
  }
  const typed = typedValue(get, command, argument, text);
  if (!typed || (!typed.valid && kind === 'text')) return [];
  const shown = [kind === 'text' ? text : shownValue(get, command, argument, typed.value)];
  return [
    { args: { [name]: typed.value }, shown, guessed: kind === 'text', refused: typed.valid ? undefined : argument },
  ];
}

/** The first arguments in their order, each from one or more words. The palette asks for those that remain. */
function read(get: Resolve, entry: Entry, [argument, ...rest]: Argument[], words: string[]): Reading[] {
  for (let taken = 1; rest.length && taken < Math.min(words.length, 4); taken++) {
    const [first] = readOne(get, entry, argument!, words.slice(0, taken).join(' '));
    const others = first && !first.refused ? read(get, entry, rest, words.slice(taken)) : [];
    if (first && others.length)
      return others.map((other) => ({
        args: { ...first.args, ...other.args },
        shown: [...first.shown, ...other.shown],
        guessed: first.guessed && other.guessed,
        refused: other.refused,
      }));
  }
  return readOne(get, entry, argument!, words.join(' '));
}

/** Scores the entries that `name` may mean. Its last word must be part of a setting's own name. */
function nameScorer(name: string): (askable: Askable) => number {
  const scoreOf = scorer(name);
  const phrase = wordsOf(name);
  const last = phrase.slice(phrase.lastIndexOf(' '));
  return (askable) => {
    if (!askable.words.includes(last) && !askable.aliases?.includes(last)) return 0;
    const score = scoreOf(askable, SCORES.aliases);
    const { argument } = askable.entry;
    if (score < SCORES.aliases || !argument) return score < SCORES.aliases ? 0 : score;
    const english = wordsOfId(argument.name);
    if (english === phrase) return Math.max(score, SCORES.whole) + 0.1;
    return askable.words.includes(last) || english.includes(last) ? score : 0;
  };
}

/** `guessed` where the value is free text. */
type Valued = Match<Entry> & { guessed: boolean };

function entryWith(get: Resolve, entry: Entry, { args, shown, refused }: Reading): Entry {
  const now = entry.detail && get(I18N).t('palette.now', { value: entry.detail });
  const detail = refused ? expectation(get, entry.command, refused, String(args[refused.name])) : now;
  return { ...entry, args, value: shown.join(', '), keys: undefined, disabled: refused !== undefined, detail };
}

/** The entries named by the first word, the first two, and so on. Each step searches the previous step's matches. */
function namedBy(askable: Askable[], words: string[]): { match: Match<Askable>; rest: string[] }[][] {
  let candidates = askable;
  return words.slice(0, Math.min(words.length - 1, MAX_NAME_WORDS)).map((word, at) => {
    const start = ` ${wordsOf(word).split(' ')[1]}`;
    candidates = candidates.filter((each) => each.words.includes(start) || each.aliases?.includes(start));
    const matches = best(candidates, nameScorer(words.slice(0, at + 1).join(' ')), MAX_NAMED);
    return matches.map((match) => ({ match, rest: words.slice(at + 1) }));
  });
}

/** The entries that the query's first words name, with the rest as their values. */
export function inlineEntries(get: Resolve, askable: Askable[], query: string): Valued[] {
  const sure: Valued[] = [];
  const guessed: Valued[] = [];
  const taken = new Set<Entry>();
  // The longest name that leaves a value wins, so `variant name Oak` does not set the name to "name Oak".
  for (const { match, rest } of namedBy(askable, query.trim().split(/\s+/)).toReversed().flat()) {
    const { entry, wanted } = match.item;
    if (sure.length >= MAX_SHOWN) break;
    for (const reading of taken.has(entry) ? [] : untracked(() => read(get, entry, wanted, rest))) {
      taken.add(entry);
      const valued = { score: match.score, guessed: reading.guessed, item: entryWith(get, entry, reading) };
      (reading.guessed ? guessed : sure).push(valued);
    }
  }
  return (sure.length ? sure : guessed).slice(0, MAX_SHOWN);
}
