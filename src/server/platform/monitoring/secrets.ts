// Takes secrets out of text that is about to be logged. A library's error may quote whatever it was given.
const SECRET_SETTING = /_(KEY|SECRET|TOKEN|PASSWORD)$/;
/** A shorter value would match ordinary words. Inside an address it is still found, by its shape. */
const SHORTEST_SECRET = 6;
const HIDDEN = '[hidden]';

/** Each keeps its first group. */
const SHAPES = [
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@]+(?=@)/g,
  /\b(Bearer )[\w.~+/=-]{16,}/gi,
  /()\beyJ[\w-]{10,}(\.[\w-]*){0,2}/g,
  /([?&][\w-]{0,40}(?:signature|token|secret|code|invitation|hmac|credential|password|key)=)[^\s&"']+/gi,
  /\b((?:[sr]k_(?:live|test)|whsec|shp[a-z]{2})_)[\w*]+/g,
  /\b(plinth_)[\w-]{43}/g,
  /(\/confirm-user\/)\S+/g,
];

function passwordsIn(value: string): string[] {
  const written = URL.parse(value)?.password ?? '';
  return [written, new URLSearchParams(`password=${written.replaceAll('+', '%2B')}`).get('password')!];
}

/** Gives a function that hides the secrets among these settings, and whatever has the shape of a token. */
export function secretHider(settings: Record<string, unknown>): (text: string) => string {
  const secrets = Object.entries(settings)
    .flatMap(([name, given]) => {
      const value = Array.isArray(given) ? given.join() : given;
      // PLINTH_KEY is the name of a file.
      if (typeof value !== 'string' || name === 'PLINTH_KEY') return [];
      return SECRET_SETTING.test(name) ? value.split(/\s*,\s*/) : passwordsIn(value);
    })
    .filter(({ length }) => length >= SHORTEST_SECRET);
  return (text) =>
    SHAPES.reduce(
      (rest, shape) => rest.replace(shape, `$1${HIDDEN}`),
      secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text),
    );
}
