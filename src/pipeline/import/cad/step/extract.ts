// Writes some bodies of a STEP file as a file of their own, in which each is a product named by its number.
import { toSrgb } from '../../../images/colour';
import type { Item } from './assembly';
import type { StepFile } from './file';
import { representationOf } from './placements';
import { idOf } from './values';

/** The library tells faces apart only by colour, and takes colours closer than this many steps for one. */
const STEPS = 48;
const colourOfPaint = (paint: number): string[] =>
  [paint, paint / STEPS, paint / STEPS ** 2].map((digit) => toSrgb((Math.floor(digit) % STEPS) / STEPS).toFixed(6));

export const paintOfColour = (colour: number[] | null): number =>
  colour?.reduceRight((paint, value) => paint * STEPS + Math.round(value * STEPS), 0) ?? 0;

export class Extract {
  private readonly lines: string[] = [];
  private readonly copied = new Set<number>();
  private readonly styles = new Map<number, string>();
  private readonly application: string;
  private lastId: number;

  constructor(private readonly file: StepFile) {
    this.lastId = file.lastId;
    this.application = this.add(`APPLICATION_CONTEXT('')`);
  }

  private add(entity: string): string {
    this.lines.push(`#${++this.lastId}=${entity};`);
    return `#${this.lastId}`;
  }

  private styleOf(paint: number): string {
    return this.styles.getOrInsertComputed(paint, () =>
      [
        `FILL_AREA_STYLE_COLOUR('',%)`,
        `FILL_AREA_STYLE('',(%))`,
        'SURFACE_STYLE_FILL_AREA(%)',
        `SURFACE_SIDE_STYLE('',(%))`,
        'SURFACE_STYLE_USAGE(.BOTH.,%)',
        'PRESENTATION_STYLE_ASSIGNMENT((%))',
      ].reduce(
        (inner, outer) => this.add(outer.replace('%', inner)),
        this.add(`COLOUR_RGB('',${colourOfPaint(paint)})`),
      ),
    );
  }

  /** `entities` are all that the body refers to. `paints` numbers some of its faces, from 1. */
  addBody({ id, representation }: Item, entities: number[], paints: Map<number, number>): void {
    const { file } = this;
    const context = idOf(representationOf(file, representation)[2]);
    if (context === undefined) throw file.invalid(`#${representation}`);
    for (const entity of [...entities, ...file.reach([context])]) {
      if (this.copied.has(entity)) continue;
      this.copied.add(entity);
      this.lines.push(`#${entity}=${file.textOf(entity)};`);
    }
    const product = this.add(`PRODUCT('${id}','${id}','',(${this.add(`PRODUCT_CONTEXT('',${this.application},'')`)}))`);
    const stage = this.add(`PRODUCT_DEFINITION_CONTEXT('part definition',${this.application},'design')`);
    const definition = this.add(
      `PRODUCT_DEFINITION('','',${this.add(`PRODUCT_DEFINITION_FORMATION('','',${product})`)},${stage})`,
    );
    const shape = this.add(`SHAPE_REPRESENTATION('',(#${id}),#${context})`);
    this.add(`SHAPE_DEFINITION_REPRESENTATION(${this.add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    const styled = [...paints].map(([face, paint]) => this.add(`STYLED_ITEM('',(${this.styleOf(paint)}),#${face})`));
    if (styled.length)
      this.add(`MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${styled.join(',\n')}),#${context})`);
  }

  get text(): string {
    return `ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;
${this.lines.join('\n')}
ENDSEC;
END-ISO-10303-21;
`;
  }
}
