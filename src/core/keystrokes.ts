// Keys as text. A stroke reads `mod+shift+z`, where `mod` is Cmd on Apple's systems and Ctrl elsewhere.
// A chord is two strokes with a space between them.
import { keyMessages } from './messages';
import { InvalidInput } from './validation';

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'> &
  Partial<Pick<KeyboardEvent, 'keyCode' | 'isComposing' | 'getModifierState'>>;

export const MAX_STROKES = 2;
/** Separates the keycaps of a chord's strokes. */
export const THEN = ' ';

const MODIFIERS = ['mod', 'ctrl', 'meta', 'alt', 'shift'];
const NAMED =
  /^(?:space|enter|escape|tab|backspace|delete|insert|home|end|page(?:up|down)|left|right|up|down|plus|f\d\d?)$/;
const ALIASES = new Map(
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
    // Turkish has a dotted and a dotless I. Both count as "i".
    ı: 'i',
    i̇: 'i',
    '؟': '?',
  }),
);
const SYMBOL_BY_CODE: Record<string, string> = {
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

const normalise = (name: string): string => ALIASES.get(name.toLowerCase()) ?? name.toLowerCase();

function join(modifiers: readonly string[], key: string, apple: boolean): string {
  const held = modifiers.map((name) => (name === (apple ? 'meta' : 'ctrl') ? 'mod' : name));
  return [...MODIFIERS.filter((name) => held.includes(name)), key].join('+');
}

/** Parses keys as people write them, such as `Shift + Ctrl + Z`, into normalised strokes. */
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
      .map(normalise);
    const key = modifiers.pop()!;
    if (modifiers.some((name) => !MODIFIERS.includes(name)) || !(NAMED.test(key) || ONE_CHARACTER.test(key)))
      throw new InvalidInput(keyMessages.invalid({ keys: text }));
    return join(modifiers, key, apple);
  });
}

/**
 * The strokes that a key press may stand for, the likeliest first. A Latin letter is matched by its character, and any
 * other letter by its physical key. A digit is matched by its physical key, since AZERTY needs Shift for it. A symbol
 * is matched by its character, even if that took Shift or AltGr.
 */
export function strokesOf(press: KeyPress, apple: boolean): string[] {
  // Autofill sends key events without a key.
  if (!press.key || press.isComposing || press.keyCode === IME_KEY_CODE || press.key === 'Process') return [];
  const key = normalise(press.key);
  const held = { ctrl: press.ctrlKey, meta: press.metaKey, alt: press.altKey, shift: press.shiftKey };
  const stroke = (base: string | undefined, ...consumed: string[]): string[] => {
    const modifiers = Object.entries(held).flatMap(([name, down]) => (down && !consumed.includes(name) ? name : []));
    return base ? [join(modifiers, base, apple)] : [];
  };
  if (NAMED.test(key) && key !== 'plus') return stroke(key);
  if (/^[a-z]{2}/.test(key) && key !== 'dead' && key !== 'unidentified' && key !== 'plus') return [];
  // A dead key, or an Arabic key that types two letters.
  const dead = key !== 'plus' && !ONE_CHARACTER.test(key);

  // Windows reports AltGr as Ctrl and Alt, but it only selects a character.
  if (!apple && press.getModifierState?.('AltGraph'))
    return dead ? [] : stroke(key, 'shift', ...(held.ctrl && held.alt ? ['ctrl', 'alt'] : []));
  if (/^[a-z]$/.test(key)) return stroke(key);

  const letter = /^Key(.)$/.exec(press.code)?.[1]!.toLowerCase();
  const digit = /^Digit(.)$/.exec(press.code)?.[1];
  const isSymbol = /^[!-~]$/.test(key) || key === 'plus';
  if (apple && held.alt) {
    // Option changes the character, and only the old key code still tells which letter is printed on the key.
    const printed = /^[A-Z]$/.exec(String.fromCharCode(press.keyCode ?? 0))?.[0].toLowerCase() ?? letter;
    return [
      ...stroke(printed ?? digit ?? SYMBOL_BY_CODE[press.code]),
      ...(isSymbol ? stroke(key, 'shift', 'alt') : []),
    ];
  }
  const symbol = isSymbol && !/\d/.test(key) ? stroke(key, 'shift') : [];
  if (digit) return [...stroke(digit), ...symbol];
  if (isSymbol && letter && held.shift && ARABIC_SHIFTED.test(key)) return [...stroke(letter), ...symbol];
  // Few layouts have brackets without AltGr, so also match their physical keys, unless those are the zoom keys.
  const bracket = press.code.startsWith('Bracket') && !/^(?:plus|[-=[\]])$/.test(key);
  if (isSymbol) return [...stroke(key, 'shift'), ...(bracket ? stroke(SYMBOL_BY_CODE[press.code]) : [])];
  // Turkish F has Ğ where QWERTY has E, and an E of its own elsewhere.
  if (/^\p{Script=Latin}$/u.test(key)) return [...stroke(key), ...(bracket ? stroke(SYMBOL_BY_CODE[press.code]) : [])];
  return stroke(letter ?? SYMBOL_BY_CODE[press.code] ?? (dead ? undefined : key));
}

/** Whether a stroke is never used for typing text. */
export const typesNothing = (stroke: string): boolean => /^(?:mod|ctrl|meta)\+|(?:^|\+)f\d+$/.test(stroke);

/** Strokes that browsers keep from a page, or that a keyboard user cannot do without. */
export const isReserved = (stroke: string): boolean => /^mod\+(?:shift\+)?[ntw]$|(?:^|\+)tab$/.test(stroke);

/** Such as `['Ctrl', 'J', THEN, 'L']`. */
export function keycapsOf(strokes: readonly string[], apple: boolean): string[] {
  const names = apple ? APPLE_CAPS : { ...CAPS, mod: 'Ctrl' };
  const cap = (part: string): string => names[part] ?? part.charAt(0).toUpperCase() + part.slice(1);
  return strokes.flatMap((stroke, at) => [...(at ? [THEN] : []), ...stroke.split('+').map(cap)]);
}
