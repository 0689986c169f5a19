// Clears the channels and areas of a texture that are never sampled, so that they compress to nothing.
import { mapChannels, type Pixels } from '../images/pixels';
import { COVER_SIDE } from './texture-usage';

/** Fewer unused cells than this share are not worth a pass over the image. */
const WORTH_FILLING = 0.05;

const NEIGHBOURS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [across, down] as const));
const neighboursOf = (cell: number): number[] =>
  NEIGHBOURS.map(
    ([across, down]) =>
      ((Math.floor(cell / COVER_SIDE) + down + COVER_SIDE) % COVER_SIDE) * COVER_SIDE +
      ((cell + across + COVER_SIDE) % COVER_SIDE),
  );

/** Grows the covered area by one cell, which filtering and mipmaps read. */
export const withMargin = (covered: Uint8Array): Uint8Array =>
  covered.map((own, cell) => own || Number(neighboursOf(cell).some((other) => covered[other])));

/** Unread channels copy a read one, which leaves a single map grey. Unused areas take the mean colour. */
export function clearUnused(source: Pixels, gains: readonly number[], kept: Uint8Array): Pixels {
  const lead = gains.indexOf(Math.max(...gains.slice(0, 3)));
  const from = [0, 1, 2].map((channel) => (gains[channel] ? channel : lead));
  const { data, width, height } = mapChannels(
    source,
    (byte, channel) => (channel === 3 && !gains[3] ? 255 : byte),
    from,
  );
  const unused = kept.reduce((count, used) => count + 1 - used, 0);
  if (unused < kept.length * WORTH_FILLING || unused === kept.length || Math.min(width, height) < COVER_SIDE * 2)
    return { data, width, height };

  const words = new Uint32Array(data.buffer);
  const edge = (cell: number, side: number): number => Math.round((cell * side) / COVER_SIDE);
  const fills = Uint32Array.from(
    kept,
    (_, cell) =>
      words[edge(Math.floor(cell / COVER_SIDE) + 0.5, height) * width + edge((cell % COVER_SIDE) + 0.5, width)]!,
  );
  const mean = [0, 1, 2, 3].map(
    (channel) =>
      fills.reduce((sum, word, cell) => sum + kept[cell]! * ((word >>> (channel * 8)) & 255), 0) /
      (kept.length - unused),
  );
  const [fill] = new Uint32Array(Uint8Array.from(mean).buffer);
  kept.forEach((used, cell) => {
    const column = cell % COVER_SIDE;
    const row = Math.floor(cell / COVER_SIDE);
    for (let y = edge(row, height); !used && y < edge(row + 1, height); y++)
      words.fill(fill!, y * width + edge(column, width), y * width + edge(column + 1, width));
  });
  return { data, width, height };
}
