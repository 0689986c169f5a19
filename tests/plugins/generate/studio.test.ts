import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { areCornersUsable } from '../../../src/plugins/generate/contract/corners';
import { inset, moved, turned } from '../../../src/plugins/generate/corners/moves';
import { straighten } from '../../../src/plugins/generate/corners/straighten';
import { doubtsOf } from '../../../src/plugins/generate/studio-doubts';
import { BLANK, changed, previewRequestOf, recipeOf, withFreePath } from '../../../src/plugins/generate/studio-form';
import { SEEDED } from '../../support/files';

const row = (text, path?) => ({ text, sku: '', photo: path && { path } });
const formWith = (...sizes) => ({ ...BLANK, sizes });

describe('corners', () => {
  const near = fc.integer({ min: 0, max: 35 }).map((percent) => percent / 100);
  const quads = fc
    .array(near, { minLength: 8, maxLength: 8 })
    .map(([a, b, c, d, e, f, g, h]) => [
      [a, b],
      [1 - c, d],
      [1 - e, 1 - f],
      [g, 1 - h],
    ])
    .filter(areCornersUsable);

  it('stay within the photo', () => {
    expect(moved(inset(0.1), 1, [1.3, -0.2])).toEqual(inset(0.1).with(1, [1, 0]));
  });

  it('are set straight with the crossing of their diagonals in the middle, however they are turned', async () => {
    // Each pixel holds its own place.
    const data = Uint8ClampedArray.from(
      { length: 160_000 },
      (_, at) => [(at >> 2) % 200, (at >> 2) / 200, 0, 255][at % 4],
    );
    await fc.assert(
      fc.property(quads, fc.constantFrom(0, 90, 180, 270), (quad, degrees) => {
        const result = straighten({ data, width: 200, height: 200 }, turned(quad, degrees), 200);
        const distance = (x, y, [toX, toY]) => {
          const at = (y * result.width + x) * 4;
          return Math.hypot(result.data[at] - toX * 200, result.data[at + 1] - toY * 200);
        };
        const [[ax, ay], [bx, by], [cx, cy], [dx, dy]] = quad;
        const along = ((bx - ax) * (dy - by) - (by - ay) * (dx - bx)) / ((cx - ax) * (dy - by) - (cy - ay) * (dx - bx));
        const middle = [ax + along * (cx - ax), ay + along * (cy - ay)];
        expect(distance(result.width >> 1, result.height >> 1, middle)).toBeLessThan(3);
        // A turn to the right brings the bottom left to the top left.
        expect(distance(0, 0, quad[{ 0: 0, 90: 3, 180: 2, 270: 1 }[degrees]])).toBeLessThan(8);
      }),
      SEEDED,
    );
  });
});

describe('the form', () => {
  const checked = { ...formWith(row('160x230')), checked: true };

  it.each([
    { corners: inset(0.1) },
    { turn: 90 },
    { kind: 'wall-art' },
    { background: 'keep' },
    { sizes: [row('80x300')] },
    { sizes: [row('160x230'), row('80x300')] },
    { sizes: [row('160x230', 'own.jpg')] },
  ])('needs another look after %j', (change) => {
    expect(changed(checked, change).checked).toBe(false);
    expect(changed(checked, { ...change, checked: true }).checked).toBe(true);
  });

  it.each([{ name: 'Kilim' }, { publish: true }, { sizes: [{ text: '160 x 230 cm', sku: 'K' }, row('')] }])(
    'stays checked after %j',
    (change) => expect(changed(checked, change).checked).toBe(true),
  );

  it('leaves to the photo what nobody chose', () => {
    expect(Object.keys(recipeOf({ ...checked, mat: false })).toSorted()).toEqual(['kind', 'mat', 'sizes']);
  });

  it('names every photo of a size in the preview, whether or not the size can be read', async () => {
    const rows = fc.array(fc.tuple(fc.constantFrom('', '5x', '160x230'), fc.boolean()), { minLength: 1 });
    await fc.assert(
      fc.property(rows, fc.nat(), (given, shown) => {
        const sizes = given.map(([text, hasOwn], at) => row(text, hasOwn ? `${at}.jpg` : undefined));
        const { recipe, show } = previewRequestOf({ ...formWith(...sizes), shown: shown % sizes.length });
        expect(recipe.sizes.flatMap(({ photo }) => photo ?? [])).toEqual(
          sizes.flatMap(({ photo }) => photo?.path ?? []),
        );
        expect(recipe.sizes[show]).toBeDefined();
      }),
      SEEDED,
    );
  });

  it('keeps photos of one name apart', () => {
    expect(withFreePath({ path: 'a.jpg' }, [{ path: 'a.jpg' }, { path: '2/a.jpg' }]).path).toBe('3/a.jpg');
  });

  it('says once what is doubtful about a photo, and nothing of a size that is only an example', () => {
    const request = previewRequestOf(formWith(row(''), row('160x230'), row('80x300'), row('', 'own.jpg')));
    const notes = [
      ['cornersFound', 'coarse'],
      ['cornersFound', 'proportions'],
      ['paleBorder', 'proportions'],
    ];
    const doubts = doubtsOf(
      request,
      notes.map((all) => all.map((about) => ({ about, size: '' }))),
    );
    expect(doubts.map((doubt) => [doubt.note.about, doubt.row])).toEqual([
      ['cornersFound', undefined],
      ['proportions', 2],
      ['paleBorder', 3],
    ]);
  });
});
