// What a workbook shows and its reader leaves out: errors, leading zeros, merged cells and which sheets are hidden.

type Attributes = Partial<Record<string, string>>;

/** From 0. */
interface Place {
  row: number;
  column: number;
}

function attributesIn(tag: string): Attributes {
  const pairs = [...tag.matchAll(/\s(?:\w{1,20}:)?(\w{1,20})=(["'])([^<]*?)\2/g)];
  return Object.fromEntries(pairs.map(([, name, , value]) => [name, value]));
}

const elements = (xml: string, name: string): Attributes[] =>
  [...xml.matchAll(new RegExp(`<(?:\\w+:)?${name}(\\s[^<>]*)?>`, 'g'))].map(([, tag = '']) => attributesIn(tag));

/** Of an address such as B12. */
export function placeOf(address: string): Place {
  const [, letters = '', row] = /^([A-Z]*)(\d*)/.exec(address)!;
  return {
    row: Number(row) - 1,
    column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

/** The path of each sheet in the workbook's order, and none for one that is hidden. */
export function shownPaths(workbook = '', relations = ''): (string | undefined)[] {
  const targets = new Map(elements(relations, 'Relationship').map(({ Id, Target }) => [Id, Target]));
  return elements(workbook, 'sheet').map(({ id, state = 'visible' }) =>
    state === 'visible' ? `xl/${targets.get(id)?.replace(/^\/?xl\//, '')}` : undefined,
  );
}

/** For each cell style, how many digits a format such as 00000 pads a number to. */
export function paddingsIn(styles = ''): number[] {
  const formats = new Map(elements(styles, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return elements(styles.slice(Math.max(0, styles.search(/<(?:\w+:)?cellXfs/))), 'xf').map(
    ({ numFmtId }) => /^0+$/.exec(formats.get(numFmtId) ?? '')?.[0].length ?? 0,
  );
}

/** A cell's tag, its formula if it has one, and its value if it has one. */
const CELL =
  /<((?:\w+:)?)c (?![^<>]*\/>)([^<>]*)>\s*(<\1f\b[^<>]*>(?:[^<]*<\/\1f>)?)?\s*(?:<\1v>([^<]*)<\/\1v>|<\1v ?\/>)?/g;

/** Turns some cells into the text that they show. An error would be read as a blank, which clears a setting. */
export function withShownText(sheet: string, paddings: number[]): string {
  const isPadded = paddings.some(Boolean);
  return sheet.replace(CELL, (cell, prefix: string, tag: string, formula?: string, value: string = '') => {
    if (!formula && !isPadded && !value.startsWith('#')) return cell;
    const { r, s, t = 'n' } = attributesIn(` ${tag}`);
    const asText = (text: string): string =>
      `<${prefix}c ${r ? `r="${r}" ` : ''}t="str"><${prefix}v>${text}</${prefix}v>`;
    if (t === 'e') return asText(value);
    if (t === 'n' && formula && !value) return asText('#NOT CALCULATED!');
    const digits = paddings[Number(s)];
    return t === 'n' && digits && /^\d+$/.test(value) ? asText(value.padStart(digits, '0')) : cell;
  });
}

/** Gives each row of a merged cell its value. */
export function fillMerged(rows: string[][], sheet = ''): string[][] {
  // Merged cells do not overlap, so a file that fills more cells than it has is damaged.
  let cellsLeft = rows.length * (rows[0]?.length ?? 0);
  for (const { ref = '' } of elements(sheet, 'mergeCell')) {
    const [from, to = from] = ref.split(':').map(placeOf) as [Place, Place?];
    const value = rows[from.row]?.[from.column];
    for (let row = from.row + 1; value && row <= to.row && rows[row] && cellsLeft-- > 0; row++)
      rows[row]![from.column] = value;
  }
  return rows;
}
