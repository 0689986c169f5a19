import type { Colour } from '../../contracts/conversion';
import type { Pixels } from '../images/pixels';

const MAX_COLOURS = 3;
const MIN_SHARE = 0.12;
/** A prime, so that the sampled pixels do not form a grid. */
const STRIDE = 23;
const HUES: [upTo: number, name: Colour][] = [
  [12, 'red'],
  [42, 'orange'],
  [68, 'yellow'],
  [172, 'green'],
  [258, 'blue'],
  [312, 'purple'],
  [342, 'pink'],
  [360, 'red'],
];

/** The word that a shop's filter would use for a colour. */
export function colourName(red: number, green: number, blue: number): Colour {
  const high = Math.max(red, green, blue);
  const chroma = high - Math.min(red, green, blue);
  if (high < 42) return 'black';
  if (chroma < 14 || chroma / high < 0.1) return high > 205 ? 'white' : high < 64 ? 'black' : 'grey';
  const sector =
    high === red ? (green - blue) / chroma : high === green ? 2 + (blue - red) / chroma : 4 + (red - green) / chroma;
  const name = HUES.find(([upTo]) => (sector * 60 + 360) % 360 < upTo)![1];
  const pale = chroma / high < 0.45 && high > 150;
  if (name === 'red') return pale ? 'pink' : chroma / high < 0.5 ? 'brown' : 'red';
  if (name === 'orange' || name === 'yellow')
    return pale ? 'beige' : high < (name === 'orange' ? 190 : 130) ? 'brown' : name;
  return name;
}

/** The main colours of the product in a picture whose alpha is its outline, the largest share first. */
export function dominantColours({ data }: Pixels): Colour[] {
  const weights = new Map<Colour, number>();
  let total = 0;
  for (let at = 0; at < data.length; at += 4 * STRIDE) {
    if (!data[at + 3]) continue;
    const name = colourName(data[at]!, data[at + 1]!, data[at + 2]!);
    const weight = data[at + 3]! ** 2;
    weights.set(name, (weights.get(name) ?? 0) + weight);
    total += weight;
  }
  const ranked = [...weights].filter(([, weight]) => weight > total * MIN_SHARE).toSorted((a, b) => b[1] - a[1]);
  return ranked.slice(0, MAX_COLOURS).map(([name]) => name);
}
