// Keys as text. A stroke reads `mod+shift+z`, where `mod` is Cmd on Apple's systems and Ctrl elsewhere.
// A chord is two strokes with a space between them.
import { keyMessages } from './messages';
import { InvalidInput } from './validation';

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'> &
  Partial<Pick<KeyboardEvent, 'keyCode' | 'isComposing' | 'getModifierState'>>;

export const MAX_STROKES = 2;
/** Stands between the keycaps of a chord's strokes. */
export const THEN = ' ';

const MODIFIERS = ['mod', 'ctrl', 'meta', 'alt', 'shift'];
const NAMED =
  /^(?:space|enter|escape|tab|backspace|delete|insert|home|end|page(?:up|down)|left|right|up|down|plus|f\d\d?)$/;
const SPELLINGS = new Map(
  Object.entries({
    ' ': 'space',
    '+': 'plus',
    arrowleft: 'left',
    arrowright: 'right',
    arrowup: 'up',
    arrowdown: 'down',
    esc: 'escape',
    del: 'delete',
    return: 'enter',
    control: 'ctrl',
    cmd: 'meta',
    command: 'meta',
    option: 'alt',
    // Turkish has two I's, and either stands for the letter.
    ı: 'i',
    i̇: 'i',
    '؟': '?',
  }),
);
const SIGN_PLACES: Record<string, string> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
  Slash: '/',
  Semicolon: ';',
  Quote: "'",
  Backquote: '`',
};
/** What Arabic layouts type with Shift and a letter key. */
const ARABIC_SHIFTED = /^[[\]{}/~'`]$/;
const ONE_CHARACTER = /^[^\p{C}\s]$/u;
const IME_KEY_CODE = 229;

const CAPS: Record<string, string> = {
  left: '←',
  right: '→',
  up: '↑',
  down: '↓',
  plus: '+',
  escape: 'Esc',
  pageup: 'PgUp',
  pagedown: 'PgDn',
};
const APPLE_CAPS: Record<string, string> = { ...CAPS, mod: '⌘', alt: '⌥', shift: '⇧', ctrl: '⌃' };

const spelt = (name: string): string => SPELLINGS.get(name.toLowerCase()) ?? name.toLowerCase();

function join(modifiers: readonly string[], key: string, apple: boolean): string {
  const held = modifiers.map((name) => (name === (apple ? 'meta' : 'ctrl') ? 'mod' : name));
  return [...MODIFIERS.filter((name) => held.includes(name)), key].join('+');
}

/** The strokes of keys as people write them, such as `Shift + Ctrl + Z`, each in its one spelling. */
export function parseKeys(text: string, apple: boolean): string[] {
  const strokes = text
    .normalize()
    .trim()
    .replace(/\s*\+\s*/g, '+')
    .split(/\s+/);
  if (strokes.length > MAX_STROKES)
    throw new InvalidInput(keyMessages.tooManyStrokes({ keys: text, limit: MAX_STROKES }));
  return strokes.map((stroke) => {
    const modifiers = stroke
      .replace(/(^|\+)\+$/, '$1plus')
      .split('+')
      .map(spelt);
    const key = modifiers.pop()!;
    if (modifiers.some((name) => !MODIFIERS.includes(name)) || !(NAMED.test(key) || ONE_CHARACTER.test(key)))
      throw new InvalidInput(keyMessages.invalid({ keys: text }));
    return join(modifiers, key, apple);
  });
}

/**
 * The strokes that a press may mean, the likeliest first. A Latin letter goes by what is printed on the key and any
 * other letter by its place. A digit goes by its place, since AZERTY needs Shift for it. A sign goes by what is typed,
 * whether that took Shift or AltGr.
 */
export function strokesOf(press: KeyPress, apple: boolean): string[] {
  // Autofill sends key events without a key.
  if (!press.key || press.isComposing || press.keyCode === IME_KEY_CODE || press.key === 'Process') return [];
  const key = spelt(press.key);
  const held = { ctrl: press.ctrlKey, meta: press.metaKey, alt: press.altKey, shift: press.shiftKey };
  const stroke = (base: string | undefined, ...spent: string[]): string[] => {
    const modifiers = Object.entries(held).flatMap(([name, down]) => (down && !spent.includes(name) ? name : []));
    return base ? [join(modifiers, base, apple)] : [];
  };
  if (NAMED.test(key) && key !== 'plus') return stroke(key);
  if (/^[a-z]{2}/.test(key) && key !== 'dead' && key !== 'unidentified' && key !== 'plus') return [];
  // An accent that waits for its letter, or Arabic's two letters on one key.
  const dead = key !== 'plus' && !ONE_CHARACTER.test(key);

  // Windows reports AltGr as Ctrl and Alt. It only ever picks a character.
  if (!apple && press.getModifierState?.('AltGraph'))
    return dead ? [] : stroke(key, 'shift', ...(held.ctrl && held.alt ? ['ctrl', 'alt'] : []));
  if (/^[a-z]$/.test(key)) return stroke(key);

  const letter = /^Key(.)$/.exec(press.code)?.[1]!.toLowerCase();
  const digit = /^Digit(.)$/.exec(press.code)?.[1];
  const isSign = /^[!-~]$/.test(key) || key === 'plus';
  if (apple && held.alt) {
    // Option changes the character, and only the old key code still tells which letter is printed on the key.
    const printed = /^[A-Z]$/.exec(String.fromCharCode(press.keyCode ?? 0))?.[0].toLowerCase() ?? letter;
    return [...stroke(printed ?? digit ?? SIGN_PLACES[press.code]), ...(isSign ? stroke(key, 'shift', 'alt') : [])];
  }
  const sign = isSign && !/\d/.test(key) ? stroke(key, 'shift') : [];
  if (digit) return [...stroke(digit), ...sign];
  if (isSign && letter && held.shift && ARABIC_SHIFTED.test(key)) return [...stroke(letter), ...sign];
  // Few layouts have brackets without AltGr, so their places serve as well, except where the zoom keys lie.
  const bracket = press.code.startsWith('Bracket') && !/^(?:plus|[-=[\]])$/.test(key);
  if (isSign) return [...stroke(key, 'shift'), ...(bracket ? stroke(SIGN_PLACES[press.code]) : [])];
  // Turkish F has Ğ where QWERTY has E, and an E of its own elsewhere.
  if (/^\p{Script=Latin}$/u.test(key)) return [...stroke(key), ...(bracket ? stroke(SIGN_PLACES[press.code]) : [])];
  return stroke(letter ?? SIGN_PLACES[press.code] ?? (dead ? undefined : key));
}

/** Whether a stroke can never be part of writing text. */
export const typesNothing = (stroke: string): boolean => /^(?:mod|ctrl|meta)\+|(?:^|\+)f\d+$/.test(stroke);

/** Strokes that browsers keep from a page, or that a keyboard user cannot do without. */
export const isReserved = (stroke: string): boolean => /^mod\+(?:shift\+)?[ntw]$|(?:^|\+)tab$/.test(stroke);

/** Such as `['Ctrl', 'J', THEN, 'L']`. */
export function keycapsOf(strokes: readonly string[], apple: boolean): string[] {
  const names = apple ? APPLE_CAPS : { ...CAPS, mod: 'Ctrl' };
  const cap = (part: string): string => names[part] ?? part.charAt(0).toUpperCase() + part.slice(1);
  return strokes.flatMap((stroke, at) => [...(at ? [THEN] : []), ...stroke.split('+').map(cap)]);
}
