// Finds a product's photos by what their names share with its SKUs or its name.
import { keyOf, standsAlone, tokensOf, type Stem } from './tokens';

/** A row of a product. */
export interface SizeRow {
  sku: string;
  stem: Stem;
  /** From `sizeTokens`. */
  sizes: ReadonlySet<string>;
}

export interface Claimant {
  name: string;
  /** Its colour and other choices. */
  details: string;
  rows: SizeRow[];
  /** Products that have the same one may show one photo, as a print does in each of its frames. */
  sharing?: string;
}

export interface Fit {
  path: string;
  /** The row that the name singles out, if any. */
  row?: number;
  /** A whole SKU or name is above a part of one, and a SKU above a name. */
  rank: number;
  /** The name has all of a SKU, a stem or a product's name. */
  isWhole: boolean;
  /** What follows the product in the name, such as 1 or front. */
  suffix: string;
}

interface Claim {
  claimant: number;
  bySku: boolean;
  /** It is all of a SKU, a stem or a name. */
  isWhole: boolean;
  /** Of a whole SKU. */
  row?: number;
  /** The token that comes next in the SKU. */
  next?: string;
}

/** A start that more products than this have in common tells none of them. */
const MAX_CLAIMS = 200;
const NOISE =
  /^(?:1?\d|20|[a-d]|\d{3,4}x\d{3,4}|img|image|photo|pic|foto|resim|main|front|top|flat|full|hero|cover|primary|back|side|corner|detail|close|closeup|up|zoom|room|roomset|lifestyle|styled|cutout|overhead|alt|view|web|hi|res|hires|hd|large|scaled|copy|final|edit|edited|new|v|ana|on|arka|detay|oda|kopya|صورة)$/;
const COUNTER = /[_(]0*(\d\d?)\)?\.\w+$/;
/** Words that any product may have. */
const COMMON = /^(?:rugs?|carpet|runner|print|poster|canvas|art|framed|the|sku|item|product|hali|tablo|سجادة|لوحة)$/;
const isNumber = (token = ''): boolean => /^\d+$/.test(token);
const saysNothing = (token: string): boolean => NOISE.test(token) || COMMON.test(token);

/** GRY alone is no word of GRY2. */
const unnumbered = (tokens: string[]): string[] => tokens.filter((_, at) => !isNumber(tokens[at + 1]));

/**
 * The lengths at which a name may be cut short. What is left must say something, and GRY is not GRY2.
 * Only a SKU that may end in a `serial` number does without it.
 */
const cutsOf = (tokens: string[], serial = false): number[] =>
  [...tokens.keys()].filter((length) => {
    const start = tokens.slice(0, length);
    return keyOf(start).length >= 3 && !start.every(saysNothing) && (serial || !isNumber(tokens[length]));
  });

function indexOf(claimants: Claimant[]): Map<string, Claim[]> {
  const index = new Map<string, Claim[]>();
  for (const [claimant, { name, rows }] of claimants.entries()) {
    const seen = new Set<string>();
    const add = (tokens: string[], length: number, bySku: boolean, row?: number): void => {
      const key = keyOf(tokens.slice(0, length));
      const isWhole = length === tokens.length;
      const id = `${key} ${bySku} ${isWhole} ${row}`;
      if (!key || seen.has(id)) return;
      seen.add(id);
      const claim = { claimant, bySku, isWhole, row, next: tokens[length] };
      if (!index.get(key)?.push(claim)) index.set(key, [claim]);
    };
    for (const [row, { sku, stem }] of rows.entries()) {
      const whole = tokensOf(sku);
      add(whole, whole.length, true, row);
      if (stem.isSure) add(stem.tokens, stem.tokens.length, true);
      for (const length of cutsOf(stem.tokens, !stem.isSure)) add(stem.tokens, length, true);
    }
    const words = tokensOf(name);
    for (const length of [...cutsOf(words), words.length]) add(words, length, false);
  }
  return index;
}

/** The ways to read a path: its name, that name without a start such as IMG, and its folder's if it says nothing itself. */
function readingsOf(path: string): string[][] {
  const [file = '', folder = ''] = path.split(/[\\/]/).toReversed();
  const tokens = tokensOf(file.replace(/\.\w+$/, '').replace(/_[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/, ''));
  const start = tokens.findIndex((token) => !NOISE.test(token));
  if (start < 0) return [[...tokensOf(folder), ...tokens], tokens];
  return start ? [tokens, tokens.slice(start)] : [tokens];
}

/** For each claimant, the photos that fit it. A photo that fits several products as well goes to none. */
export function matchPhotos(claimants: Claimant[], paths: readonly string[]): Fit[][] {
  const index = indexOf(claimants);
  const words = claimants.map(
    ({ name, details, rows }) =>
      new Set([
        ...tokensOf(name),
        ...unnumbered(tokensOf(details)),
        ...rows.flatMap(({ stem }) => unnumbered(stem.tokens)),
      ]),
  );

  /** Undefined if the rest of the name speaks of something else, such as another colour. */
  function fitOf(path: string, claim: Claim, rest: string[]): Fit | undefined {
    const { rows } = claimants[claim.claimant]!;
    const own = words[claim.claimant]!;
    const [, counter] = COUNTER.exec(path) ?? [];
    // GRY_2.jpg is a second photo of GRY, and none of GRY2.
    if (counter && !rest.length && claim.bySku && !rows.some(({ sku }) => standsAlone(counter, sku))) return undefined;
    // RUG-7.jpg is no second photo of RUG-3, as RUG_7.jpg may be.
    if (!claim.isWhole && isNumber(claim.next) && isNumber(rest[0]) && !counter) return undefined;
    const isCounter = (token: string): boolean => isNumber(token) && NOISE.test(token);
    const sizes = rest.filter(
      (token) => !own.has(token) && !isCounter(token) && rows.some((row) => row.sizes.has(token)),
    );
    const others = rest.filter((token) => !own.has(token) && !sizes.includes(token) && token !== 'cm');
    // A counter comes last: OSLO2-GRY is no photo of OSLO-GRY.
    const counted = rest.findIndex((token) => isCounter(token) && !own.has(token));
    if (counted >= 0 && rest.slice(counted).some((token) => own.has(token) && !saysNothing(token))) return undefined;
    const isSkuWithSize = claim.row !== undefined && rows[claim.row]!.stem.isSure;
    if (!isSkuWithSize && !others.every(saysNothing)) return undefined;
    const named = sizes.length
      ? rows.flatMap((row, at) => (sizes.every((token) => row.sizes.has(token)) ? at : []))
      : [];
    const isExact = claim.isWhole && !others.length;
    return {
      path,
      row: claim.row ?? (named.length === 1 ? named[0] : undefined),
      rank: Number(isExact) * 4 + Number(claim.bySku) * 2 + Number(claim.isWhole),
      isWhole: claim.isWhole,
      suffix: others.join(' '),
    };
  }

  /** The longest start of the name that some product has decides. */
  function ownersOf(path: string, tokens: string[]): Map<number, Fit> | undefined {
    for (let length = tokens.length; length > 0; length--) {
      const claims = index.get(keyOf(tokens.slice(0, length))) ?? [];
      const likely = claims.length > MAX_CLAIMS ? [] : claims;
      const found = likely.flatMap((claim) => {
        const fit = fitOf(path, claim, tokens.slice(length));
        return fit ? { claim, fit } : [];
      });
      if (!found.length) continue;
      const whole = found.filter(({ claim }) => claim.isWhole);
      const best = (whole.length ? whole : found).toSorted((a, b) => a.fit.rank - b.fit.rank);
      const bySku = best.filter(({ claim }) => claim.bySku && claim.isWhole);
      const owners = new Map((bySku.length ? bySku : best).map(({ claim, fit }) => [claim.claimant, fit]));
      const groups = new Set([...owners.keys()].map((at) => claimants[at]!.sharing ?? at));
      return groups.size === 1 ? owners : new Map();
    }
    return undefined;
  }

  const fits = claimants.map((): Fit[] => []);
  for (const path of paths) {
    let owners: Map<number, Fit> | undefined;
    for (const tokens of readingsOf(path)) owners ??= ownersOf(path, tokens);
    for (const [claimant, fit] of owners ?? []) fits[claimant]!.push(fit);
  }
  return fits;
}

/** Those of the highest rank. */
export function bestOf(fits: Fit[]): Fit[] {
  const top = fits.reduce((most, { rank }) => Math.max(most, rank), 0);
  return fits.filter(({ rank }) => rank === top);
}
