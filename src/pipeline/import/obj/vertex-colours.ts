import { NumberList } from '../number-list';
import { clamp, LINEAR_OF_BYTE, toLinear } from '../../images/colour';
import type { Lines } from '../text-lines';

/** Colours after a vertex's position, and ZBrush's paint, which is in comments that follow a block of vertices. */
export class VertexColours {
  /** Red, green, blue, and whether the vertex has them. */
  private readonly written = new NumberList(Float32Array);
  /** For each block of paint: how many vertices came before it, and four bytes for each: mask, red, green and blue. */
  private readonly blocks: { vertices: number; chunks: Buffer[] }[] = [];
  private vertices = 0;

  /** `numbers` are the position and then the colour. */
  addVertex(vertex: number, numbers?: Float64Array): void {
    this.vertices = vertex + 1;
    if (!numbers) return;
    this.written.fillTo(vertex * 4, 0);
    for (let channel = 3; channel < 6; channel++) this.written.push(numbers[channel]!);
    this.written.push(1);
  }

  readComment(lines: Lines): void {
    const digits = /^#\s?MRGB\s+((?:[\da-f]{8})+)/i.exec(lines.rest())?.[1];
    if (!digits) return;
    if (this.blocks.at(-1)?.vertices !== this.vertices) this.blocks.push({ vertices: this.vertices, chunks: [] });
    this.blocks.at(-1)!.chunks.push(Buffer.from(digits, 'hex'));
  }

  /** Linear colours, if any vertex has one. A vertex without is white, and has 0 in place of its alpha. */
  finish(vertices: number): Float32Array | undefined {
    const paints = this.blocks.map((block) => ({ ...block, paint: Buffer.concat(block.chunks) }));
    // ZBrush writes white for a model that was never painted.
    const painted = paints.some(({ paint }) => paint.some((byte, at) => at % 4 && byte < 255));
    if (!this.written.length && !painted) return undefined;
    this.written.fillTo(vertices * 4, 0);
    const colours = this.written.array;
    const full = colours.some((value) => value > 2) ? 255 : 1;
    for (let at = 0; at < colours.length; at++)
      if (at % 4 < 3) colours[at] = colours[at | 3] ? toLinear(clamp(colours[at]! / full)) : 1;
    let vertex = 0;
    for (const { vertices: before, paint } of painted ? paints : []) {
      vertex = Math.max(vertex, before - paint.length / 4);
      for (let at = 0; at < paint.length && vertex < vertices; at += 4, vertex++) {
        for (let channel = 0; channel < 3; channel++)
          colours[vertex * 4 + channel] = LINEAR_OF_BYTE[paint[at + 1 + channel]!]!;
        colours[vertex * 4 + 3] = 1;
      }
    }
    return colours;
  }
}
