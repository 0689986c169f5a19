// From the polygons of a file to glTF's triangles.
import { release, type Stream } from '../geometry/corners';
import { smoothNormals, type Smoothing } from '../geometry/smooth-normals';
import { attributesOf, meshOfStreams, normalise, type Triangles } from '../geometry/triangles';

export { triangulate } from './triangulate';
export type { Stream };
export type Streams = { POSITION: Stream } & Record<string, Stream | undefined>;

/** Edges that bend more than this stay sharp if a file has no normals or smoothing groups. */
export const CREASE_DEGREES = 30;

function isBlank({ values, picks }: Stream, corner: number): boolean {
  const at = picks[corner]! * 3;
  return at < 0 || !(values[at] || values[at + 1] || values[at + 2]);
}

/** The file's normals, with made ones where they are absent or zero. `smoothing` is asked for only then. */
export function completeNormals(
  { POSITION, NORMAL }: Streams,
  creaseDegrees = CREASE_DEGREES,
  smoothing?: () => Smoothing | undefined,
): Stream {
  const count = POSITION.picks.length;
  let whole = 0;
  if (NORMAL) while (whole < count && !isBlank(NORMAL, whole)) whole++;
  if (NORMAL && whole === count) return NORMAL;
  const made = smoothNormals(POSITION, creaseDegrees, smoothing?.());
  if (!NORMAL) return made;
  const values = new Float32Array(made.values.length + NORMAL.values.length);
  values.set(made.values);
  values.set(NORMAL.values, made.values.length);
  for (let corner = 0; corner < count; corner++)
    if (!isBlank(NORMAL, corner)) made.picks[corner] = made.values.length / 3 + NORMAL.picks[corner]!;
  release(made.values);
  return { values, picks: made.picks };
}

/** The streams of some corners only. Normals that are made before this blend across the cut. */
export function streamsWithin(streams: Streams, { start, end }: { start: number; end: number }): Streams {
  const part = (picks: ArrayLike<number>): Int32Array =>
    (picks instanceof Int32Array ? picks : Int32Array.from(picks)).subarray(start, end);
  const entries = Object.entries(streams).map(([name, stream]) => [
    name,
    stream && { ...stream, picks: part(stream.picks) },
  ]);
  return Object.fromEntries(entries) as Streams;
}

/** Builds a mesh from each corner's values. UVs come with v up. Normals are made where they are absent or zero. */
export function meshOfCorners(streams: Streams, creaseDegrees = CREASE_DEGREES, smoothing?: Smoothing): Triangles {
  const { NORMAL: given, ...others } = streams;
  const NORMAL = completeNormals(streams, creaseDegrees, () => smoothing);
  const mesh = meshOfStreams({ ...others, NORMAL });
  if (NORMAL !== given) release(NORMAL.values, NORMAL.picks);
  for (const [semantic, values] of attributesOf(mesh)) {
    if (semantic === 'POSITION') continue;
    for (let at = 0; at < values.length; at++) values[at] ||= 0;
    if (semantic.startsWith('TEXCOORD')) for (let at = 1; at < values.length; at += 2) values[at] = 1 - values[at]!;
  }
  normalise(mesh.attributes.NORMAL!);
  return mesh;
}
