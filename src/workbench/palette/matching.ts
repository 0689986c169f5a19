// How well a query fits a title. Texts are prepared once, so that a keystroke is one pass of string searches.
import { fold } from '../../contracts/text';

/** Words with a space before each, so that a search for ` word` finds the start of one. */
export type Words = string;

export interface Searchable {
  words: Words;
  /** Words that match without being shown, such as those of a command's id, which are English in every language. */
  aliases?: Words;
}

export interface Match<T> {
  item: T;
  score: number;
}

/** Each kind of match beats all of the next kind. */
export const SCORES = { whole: 7, start: 6, phrase: 5, words: 4, aliases: 3, inside: 2, initials: 1, loose: 0.5 };
const MAX_QUERY = 200;
const MAX_INITIALS = 12;

/** Arabic is written with or without hamza, and with either form of a final letter. */
const plainArabic = (text: string): string => text.replaceAll('ـ', '').replaceAll('ة', 'ه').replaceAll('ى', 'ي');

export function wordsOf(text: string): Words {
  return ` ${plainArabic(fold(text))
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()}`;
}

export const wordsOfId = (id: string): Words => wordsOf(id.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));

/** Whether the letters are the starts of words in their order, as `fov` and `fieov` are of "field of view". */
function abbreviates(letters: string, words: Words, from = 0): boolean {
  if (!letters) return true;
  for (let at = words.indexOf(` ${letters[0]}`, from); at >= 0; at = words.indexOf(` ${letters[0]}`, at + 1))
    for (let length = 1; length <= letters.length && words[at + length] === letters[length - 1]; length++)
      if (abbreviates(letters.slice(length), words, at + length)) return true;
  return false;
}

function occursInOrder(letters: string, words: Words): boolean {
  let at = words.indexOf(` ${letters[0]}`) + 1;
  for (let next = 1; at > 0 && next < letters.length; next++) at = words.indexOf(letters[next]!, at + 1);
  return at > 0;
}

/** The caller ignores scores below `floor`, so the weaker kinds of match can be skipped. */
export type Scorer<T> = (item: T, floor?: number) => number;

/** Gives 0 for no match. Of two matches of one kind, the shorter title is the better. */
export function scorer(query: string): Scorer<Searchable> {
  const phrase = wordsOf(query.slice(0, MAX_QUERY));
  if (phrase === ' ') return () => 0;
  // The longest word rules out the most.
  const parts = phrase
    .trim()
    .split(' ')
    .toSorted((a, b) => b.length - a.length);
  const starts = parts.map((part) => ` ${part}`);
  const letters = parts.length === 1 ? parts[0] : undefined;

  function kindOf({ words, aliases }: Searchable, floor: number): number {
    if (floor >= SCORES.start) return words === phrase ? SCORES.whole : words.startsWith(phrase) ? SCORES.start : 0;
    let kind = SCORES.words;
    for (let at = 0; kind && at < parts.length; at++) {
      if (words.includes(starts[at]!)) continue;
      if (floor < SCORES.words && aliases?.includes(starts[at]!)) kind = Math.min(kind, SCORES.aliases);
      else kind = floor < SCORES.aliases && words.includes(parts[at]!) ? SCORES.inside : 0;
    }
    if (kind === SCORES.words) {
      const at = words.indexOf(phrase);
      return at < 0 ? kind : at ? SCORES.phrase : words === phrase ? SCORES.whole : SCORES.start;
    }
    if (kind || !letters || floor >= SCORES.inside || !occursInOrder(letters, words)) return kind;
    return letters.length <= MAX_INITIALS && abbreviates(letters, words) ? SCORES.initials : SCORES.loose;
  }

  return (item, floor = 0) => {
    const kind = kindOf(item, floor);
    return kind && kind + 0.4 / (1 + item.words.length / 20);
  };
}

const narrowed = new WeakMap<readonly Searchable[], Map<string, readonly Searchable[]>>();

/** The items that contain every word of the query but the last. Cached, since only the last word is being typed. */
export function candidatesFor<T extends Searchable>(items: readonly T[], query: string): readonly T[] {
  const finished = wordsOf(query.slice(0, MAX_QUERY)).split(' ').slice(1, -1);
  return finished.reduce((among, word) => {
    const known = narrowed.get(among) ?? narrowed.set(among, new Map()).get(among)!;
    if (!known.has(word))
      known.set(
        word,
        among.filter(({ words, aliases }) => words.includes(word) || aliases?.includes(word)),
      );
    return known.get(word) as readonly T[];
  }, items);
}

/** The best `limit` items in order, without sorting them all. Ties keep their order. */
export function best<T>(items: readonly T[], scoreOf: Scorer<T>, limit: number): Match<T>[] {
  const top: Match<T>[] = [];
  let floor = 0;
  for (const item of items) {
    const score = scoreOf(item, floor);
    if (score <= floor) continue;
    top.splice(top.findLastIndex((other) => other.score >= score) + 1, 0, { item, score });
    if (top.length > limit) top.pop();
    if (top.length === limit) floor = top[limit - 1]!.score;
  }
  return top;
}
