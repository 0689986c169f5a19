// A row's sizes, wherever the table has them: in a column, in a column for each side, or in the name.
import type { Unit } from '../../../../contracts/conversion';
import { splitHeader } from '../../../../contracts/headers';
import { readLength, unitNamed } from '../../../../contracts/length';
import type { ColumnReading } from '../../../../contracts/mapping';
import { findSize, formatSize, parseSize, type SizeReading } from '../dimensions';
import type { Kind } from '../generation';
import { sizeTokens, stemOf, type Stem } from './tokens';
import type { Row } from './vocabulary';

export interface SizedRow extends Row {
  sku: string;
  stem: Stem;
  written: { text: string; reading: SizeReading }[];
  /** From `sizeTokens`. */
  sizes: ReadonlySet<string>;
}

const SIDES = ['width', 'length', 'height'] as const;
/** A parcel that is thicker than this, for its width, holds a rolled rug or poster. */
const FLAT = 0.2;

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ');

function sidesText(
  { cells, ofStore }: Row,
  kind: Kind | undefined,
  units: Map<string | undefined, Unit | undefined>,
): string {
  const texts = SIDES.filter((side) => cells[side]).map((side) => {
    const unit = cells.unit ? undefined : units.get(side);
    return unit && /\p{N}$/u.test(cells[side]) ? `${cells[side]} ${unit}` : cells[side];
  });
  if (texts.length < 3 || kind === 'furniture' || (kind === 'rug' && !ofStore)) return texts.join(' x ');
  // The thinnest side of something flat is its depth, whichever column has it.
  const lengths = texts.map((text) => readLength(text, 'cm').metres ?? 0);
  const [thinnest, middle] = lengths.toSorted((a, b) => a - b) as [number, number];
  const [depth] = texts.splice(lengths.lastIndexOf(thinnest), 1);
  if (!ofStore) return [...texts, depth].join(' x ');
  return thinnest <= middle * FLAT ? texts.join(' x ') : '';
}

/** 30 x 40 cm, for 30 cm x 40 cm. Shoppers see it. */
const withUnitOnce = (text: string): string => text.replace(/ (m|cm|mm|in|ft)(?= x [\d.,]+ \1\b)/g, '');

/** `otherwise` is the unit of numbers that have none in their cell, their row or their header. */
export function sizeReader(columns: ColumnReading[], otherwise?: Unit): (row: Row, kind?: Kind) => SizedRow {
  const units = new Map(columns.map(({ meaning, header }) => [meaning, splitHeader(header).unit]));
  // Most rows have one of a few sizes.
  const known = new Map<string, SizeReading>();
  return (row, kind) => {
    const { cells } = row;
    const unit = (cells.unit ? unitNamed(cells.unit.toLowerCase()) : undefined) ?? units.get('size') ?? otherwise;
    const inName = (): string => {
      const size = /\d/.test(cells.name) ? findSize(cells.name, unit) : undefined;
      return size ? formatSize(size) : '';
    };
    const cell = cells.size || (row.ofStore && inName()) || withUnitOnce(sidesText(row, kind, units)) || inName();
    const written = cell
      .split(/[;|\n]/)
      .filter((text) => text.trim())
      .map((text) => {
        const key = `${unit} ${text}`;
        if (!known.has(key)) known.set(key, parseSize(text, unit));
        return { text, reading: known.get(key)! };
      });
    const size = written.length === 1 ? written[0]!.reading.size : undefined;
    // Until its unit is known, a size is the numbers that were written.
    const sizes = size ? sizeTokens(size) : new Set(written.length === 1 ? cell.match(/\d+/g) : []);
    const sku = oneLine(cells.sku);
    return { ...row, sku, written, sizes, stem: stemOf(sku, sizes) };
  };
}
