import { toLinear, type Rgb } from '../../images/colour';
import { checkLimit } from '../../limits';
import {
  glassOf,
  metalOfPhong,
  roughnessOfShininess,
  type MapSlot,
  type MapSpec,
  type MaterialSpec,
} from '../materials';
import { numberOf, statementsOf, wordsOf, type Statement } from '../text-lines';

/** For each slot its keywords, the best first. */
const SLOTS: Record<MapSlot, string[]> = {
  colour: ['map_kd'],
  opacity: ['map_d'],
  emissive: ['map_ke'],
  bump: ['norm', 'map_norm', 'map_kn', 'map_bump', 'bump'],
  roughness: ['map_pr', 'map_ns'],
  metalness: ['map_pm'],
  occlusion: ['map_ao'],
};
const CHANNELS: Record<string, MapSpec['channel']> = { r: 'r', g: 'g', b: 'b', m: 'a' };
/** The `illum` of a material with any metalness, when opaque and when not. Blender writes the metalness as `Ka`. */
const BLENDER_METAL = new Set([3, 6]);
const MAYA_ILLUM = 4;
const IS_MAP = /^(map_.+|bump|norm|disp|decal|refl)$/;
const OPTION = /^-(\w+)((?:\s+(?:on|off|[-+]?[\d.,]+(?:e[-+]?\d+)?)(?=\s)){1,3}|\s+[a-z_]+(?=\s))\s+/i;

/** The tools that name themselves in a comment, and whose habits matter. */
type Writer = 'blender' | 'rhino' | undefined;

/** The name after a keyword, which may hold spaces, and may be followed by a comment. */
export const nameIn = (text: string): string =>
  text
    .split(/\s#(?:\s|$)/, 1)[0]!
    .trimEnd()
    .replace(/^"(.*)"$/, '$1')
    .replace(/\s/g, ' ')
    .normalize('NFC');

function mapOf({ rest }: Statement, from: string): MapSpec {
  const options = new Map<string, string[]>();
  const afterOptions = (text: string): string => {
    for (let match; (match = OPTION.exec(text)); text = text.slice(match[0].length))
      options.set(match[1]!.toLowerCase(), match[2]!.trim().split(/\s+/));
    return text;
  };
  const name = afterOptions(rest);
  // Options may follow the name too, as Maya writes them.
  const [file = '', ...trailing] = nameIn(name).split(/(?<=\.\w{3,4})\s+(?=-[a-z]+\s)/i);
  afterOptions(`${trailing.join(' ')} `);
  const numbers = (option: string): number[] => options.get(option)?.map(numberOf).filter(Number.isFinite) ?? [];
  return {
    from,
    references: [...new Set([file, name])],
    placement: { offset: numbers('o'), scale: numbers('s'), rotation: 0 },
    wrap: options.get('clamp')?.[0]?.toLowerCase() === 'on' ? ['clamp', 'clamp'] : undefined,
    strength: numbers('bm')[0],
    channel: CHANNELS[options.get('imfchan')?.[0]?.toLowerCase() ?? ''],
  };
}

function opacityOf(numbers: (keyword: string) => number[], writer: Writer): number {
  const [dissolve] = numbers('d');
  const [transparency] = numbers('tr');
  if (dissolve) return dissolve;
  if (transparency !== undefined && transparency < 1) return 1 - transparency;
  // Some tools write `Tr 1` or `d 0` and mean opaque. So full transparency counts only if something else agrees.
  if (dissolve === 0) return transparency === 1 || writer ? 0 : 1;
  // Maya writes neither, and its opacity as `Tf`.
  const filter = transparency === undefined && numbers('illum')[0] === MAYA_ILLUM ? numbers('tf') : [];
  return filter.reduce((sum, value) => sum + value, 0) / filter.length || 1;
}

function specOf(name: string, statements: Map<string, Statement>, path: string, writer: Writer): MaterialSpec {
  const fromBlender = writer === 'blender';
  const numbers = (keyword: string): number[] =>
    statements.has(keyword) ? wordsOf(statements.get(keyword)!).map(numberOf).filter(Number.isFinite) : [];
  const colour = (keyword: string): Rgb | undefined => {
    const [red, green = red, blue = red] = numbers(keyword);
    // Blender writes linear light. Other tools write the colour as it is picked on screen.
    return red === undefined
      ? undefined
      : ([red, green!, blue!].map((value) => (fromBlender ? value : toLinear(value))) as Rgb);
  };
  // Blender's own shorthand for two of its maps.
  const slots = { ...SLOTS, ...(fromBlender && { metalness: ['map_pm', 'map_refl', 'refl'] }) };
  const chosen = Object.entries(slots).flatMap(([slot, keywords]) =>
    keywords
      .filter((keyword) => statements.has(keyword))
      .slice(0, 1)
      .map((keyword) => [slot, keyword] as const),
  );
  const [shininess] = numbers('ns');
  const opacity = opacityOf(numbers, writer);
  const hasMap = (wanted: MapSlot): boolean => chosen.some(([slot]) => slot === wanted);
  const hidesMetal = fromBlender && BLENDER_METAL.has(numbers('illum')[0]!) && !hasMap('metalness');
  // Other tools write a `Tf` of 1 on every material.
  const [transmission] = fromBlender ? numbers('tf') : [];
  return {
    name,
    colour: colour('kd'),
    emissive: colour('ke'),
    opacity: opacity || 1,
    roughness:
      numbers('pr')[0] ??
      (shininess === undefined
        ? undefined
        : fromBlender
          ? 1 - Math.sqrt(shininess / 1000)
          : roughnessOfShininess(shininess)),
    metalness: numbers('pm')[0],
    ...(hidesMetal &&
      !statements.has('pm') && { byConvention: { blenderMetal: { metalness: numbers('ka')[0] ?? 1 } } }),
    transmission,
    ior: transmission ? numbers('ni')[0] : undefined,
    clearcoat: numbers('pc')[0],
    clearcoatRoughness: numbers('pcr')[0],
    ...(opacity === 1 && !hasMap('colour') && !statements.has('pm') && metalOfPhong(colour('kd'), colour('ks'))),
    ...(!opacity && !hasMap('opacity') && glassOf(colour('kd'))),
    maps: Object.fromEntries(
      chosen.map(([slot, keyword]) => [
        slot,
        { ...mapOf(statements.get(keyword)!, path), inverted: keyword === 'map_ns' && !fromBlender },
      ]),
    ),
    unused: [...statements]
      .filter(([keyword]) => IS_MAP.test(keyword) && !chosen.some(([, used]) => used === keyword))
      .map(([, statement]) => mapOf(statement, path)),
  };
}

export function readMtl(path: string, text: string): MaterialSpec[] {
  const materials: [string, Map<string, Statement>][] = [];
  for (const statement of statementsOf(path, text)) {
    checkLimit(path, 'libraryMaterials', materials.length);
    checkLimit(path, 'records', statement.line);
    if (statement.keyword === 'newmtl') materials.push([nameIn(statement.rest), new Map()]);
    else if (statement.rest) materials.at(-1)?.[1].set(statement.keyword, statement);
  }
  const writer = /^\s*#.*?(blender|rhino)/im.exec(text.slice(0, 300))?.[1]!.toLowerCase() as Writer;
  return materials.map(([name, statements]) => specOf(name, statements, path, writer));
}
