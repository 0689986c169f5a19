// The colours, transparency and visibility of what a STEP file holds.
import { clamp, toLinear, type Rgb } from '../../../images/colour';
import { checkLimit } from '../../../limits';
import type { Finish } from '../parts';
import type { StepFile } from './file';
import { idOf, idsOf, nameOf, numbersOf } from './values';

const NAMED_COLOURS = new Map<string, Rgb>([
  ['black', [0, 0, 0]],
  ['red', [1, 0, 0]],
  ['green', [0, 1, 0]],
  ['blue', [0, 0, 1]],
  ['yellow', [1, 1, 0]],
  ['magenta', [1, 0, 1]],
  ['cyan', [0, 1, 1]],
  ['white', [1, 1, 1]],
]);

export interface Rule {
  finish?: Finish;
  hidden: boolean;
  /** It holds only within these uses of parts. */
  within: number[];
}

export class Styles {
  /** For each item, the weakest first. */
  private readonly rules = new Map<number, Rule[]>();
  private readonly finishes = new Map<number, Finish | undefined>();
  private readonly hidden = new Set<number>();
  private steps = 0;

  constructor(private readonly file: StepFile) {
    for (const invisibility of file.all(/^INVISIBILITY$/))
      for (const id of idsOf(file.values(invisibility)[0]).filter((each) => file.has(each))) this.hidden.add(id);
    for (const id of this.hidden)
      for (const member of idsOf(file.values(id, /^PRESENTATION_LAYER_ASSIGNMENT$/)[2]))
        if (file.has(member)) this.hidden.add(member);
    for (const type of [/^STYLED_ITEM$/, /OVER_RIDING_STYLED_ITEM$/])
      for (const styled of file.all(type)) this.add(styled);
  }

  private add(styled: number): void {
    const { file } = this;
    const values = file.values(styled, /^STYLED_ITEM$|OVER_RIDING_STYLED_ITEM$/);
    // Notes and dimensions are styled items too, of several types at once.
    const item = idOf(values[2]);
    if (item === undefined) return;
    const assignments = idsOf(values[1]).filter((id) => file.has(id));
    const contexts = assignments.flatMap((id) => idOf(file.values(id, /^PRESENTATION_STYLE_BY_CONTEXT$/)[1]) ?? []);
    const finish = assignments
      .flatMap((id) => idsOf(file.values(id)[0]))
      .map((usage) => this.finishes.getOrInsertComputed(usage, () => this.finishOf(usage)))
      .find(Boolean);
    const rule = { finish, hidden: this.hidden.has(styled), within: [...idsOf(values[4]), ...contexts] };
    this.rules.getOrInsert(item, []).push(rule);
  }

  private finishOf(usage: number): Finish | undefined {
    const { file } = this;
    if (!file.is(usage, /^SURFACE_STYLE_USAGE$/)) return undefined;
    const parts = [usage];
    for (const id of parts) {
      checkLimit(file.path, 'records', ++this.steps);
      const next = file.values(id).flatMap(idsOf);
      if (parts.length < 50)
        parts.push(
          ...next
            .slice(0, 50)
            .filter(
              (each) =>
                file.is(each, /^(SURFACE_|FILL_AREA_STYLE|COLOUR_RGB|DRAUGHTING_PRE)/) &&
                !file.is(each, /BOUNDARY|PARAMETER_LINE/),
            ),
        );
    }
    const first = (type: RegExp) => parts.map((id) => file.values(id, type)).find(({ length }) => length) ?? [];
    const paint = idOf(first(/^FILL_AREA_STYLE_COLOUR$/)[1]) ?? idOf(first(/^SURFACE_STYLE_RENDERING/)[1]);
    const [name, ...channels] = file.values(paint);
    const rgb = numbersOf(channels);
    const named = NAMED_COLOURS.get(nameOf(name).toLowerCase());
    const [clearness = 0] = numbersOf(first(/^SURFACE_STYLE_TRANSPARENT$/));
    return {
      name: nameOf(name) || undefined,
      colour: rgb.length === 3 ? (rgb.map((value) => toLinear(clamp(value || 0))) as Rgb) : named,
      // Some programs write full transparency and mean none.
      opacity: 1 - clamp(clearness) || 1,
    };
  }

  /** Those of several items, of which the later are the stronger. */
  rulesOf(...items: number[]): Rule[] {
    return items.flatMap((item) => [
      ...(this.rules.get(item) ?? []),
      ...(this.hidden.has(item) ? [{ hidden: true, within: [] }] : []),
    ]);
  }

  isStyled(item: number): boolean {
    return this.rules.has(item);
  }
}

const holding = (rules: Rule[], path: Set<number>): Rule[] =>
  rules.filter(({ within }) => within.every((id) => path.has(id)));

/** `path` has the entities that lead from the root to this use. A rule for one use wins over those for all. */
export function finishWithin(rules: Rule[], path: Set<number>): Finish | undefined {
  const painted = holding(rules, path).filter(({ finish }) => finish);
  return (painted.findLast(({ within }) => within.length) ?? painted.at(-1))?.finish;
}

export const isHiddenWithin = (rules: Rule[], path: Set<number>): boolean =>
  holding(rules, path).some(({ hidden }) => hidden);
