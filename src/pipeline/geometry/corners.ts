// Meshes as files hold them: each attribute has its own list of values, from which each corner picks one.

/** An attribute's values, and for each triangle corner the one that it takes. */
export interface Stream {
  values: ArrayLike<number>;
  picks: ArrayLike<number>;
  /** The numbers in one value, if the attribute's name does not say. */
  width?: number;
}

type SizedStream = Required<Stream>;

/** Smaller arrays are cheaper to leave to the garbage collector. */
const WORTH_FREEING = 1 << 20;

/** Frees arrays at once. The garbage collector would let hundreds of megabytes pile up first. */
export function release(...arrays: (ArrayLike<number> | undefined)[]): void {
  for (const array of arrays)
    if (ArrayBuffer.isView(array) && array.byteLength >= WORTH_FREEING) (array.buffer as ArrayBuffer).transfer(0);
}

/** For each of `picks`, its entry in `list`, or -1. */
export function lookUp(list: ArrayLike<number>, picks: ArrayLike<number>): Int32Array {
  const found = new Int32Array(picks.length);
  for (let at = 0; at < found.length; at++) found[at] = list[picks[at]!] ?? -1;
  return found;
}

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

function hashOf(streams: readonly SizedStream[], corner: number): number {
  let hash = 0;
  for (let stream = 0; stream < streams.length; stream++) {
    const { values, picks, width } = streams[stream]!;
    for (let at = picks[corner]! * width, end = at + width; at < end; at++) {
      // Zero of either sign, and what is no number, hash alike.
      float[0] = Math.fround(values[at]!) || 0;
      hash = Math.imul(hash ^ floatBits[0]! ^ (floatBits[0]! >>> 16), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
  }
  return hash;
}

function areSame(streams: readonly SizedStream[], first: number, second: number): boolean {
  for (let stream = 0; stream < streams.length; stream++) {
    const { values, picks, width } = streams[stream]!;
    const from = picks[first]! * width;
    const to = picks[second]! * width;
    if (from === to) continue;
    for (let at = 0; at < width; at++) {
      const a = Math.fround(values[from + at]!);
      const b = Math.fround(values[to + at]!);
      if (a !== b && !(Number.isNaN(a) && Number.isNaN(b))) return false;
    }
  }
  return true;
}

/** Pairs of a hash and a vertex counted from one, so that most misses need no look at the values. */
function doubled(table: Int32Array): Int32Array {
  const larger = new Int32Array(table.length * 2);
  const mask = larger.length - 2;
  for (let at = 0; at < table.length; at += 2) {
    if (!table[at + 1]) continue;
    let slot = table[at]! & mask;
    while (larger[slot + 1]) slot = (slot + 2) & mask;
    larger[slot] = table[at]!;
    larger[slot + 1] = table[at + 1]!;
  }
  release(table);
  return larger;
}

/**
 * Gives one vertex to all corners that are equal, in single precision, in every stream.
 * It returns each corner's vertex, and each vertex's first corner.
 */
export function distinctCorners(streams: readonly SizedStream[]): { indices: Uint32Array; firsts: Uint32Array } {
  const { picks } = streams[0]!;
  const indices = new Uint32Array(picks.length);
  const firsts = new Uint32Array(picks.length);
  // Most corners repeat the vertex that their first pick had last, which saves hashing them.
  const recent = new Int32Array(2 ** Math.min(18, Math.ceil(Math.log2(picks.length + 1))));
  let table: Int32Array = new Int32Array(16);
  let count = 0;
  for (let corner = 0; corner < picks.length; corner++) {
    const hint = picks[corner]! & (recent.length - 1);
    let vertex = recent[hint]! - 1;
    if (vertex < 0 || picks[firsts[vertex]!] !== picks[corner] || !areSame(streams, firsts[vertex]!, corner)) {
      if (count * 3 > table.length) table = doubled(table);
      const hash = hashOf(streams, corner);
      const mask = table.length - 2;
      let slot = hash & mask;
      while (table[slot + 1] && !(table[slot] === hash && areSame(streams, firsts[table[slot + 1]! - 1]!, corner)))
        slot = (slot + 2) & mask;
      if (!table[slot + 1]) {
        firsts[count++] = corner;
        table[slot] = hash;
        table[slot + 1] = count;
      }
      vertex = table[slot + 1]! - 1;
      recent[hint] = vertex + 1;
    }
    indices[corner] = vertex;
  }
  release(table);
  return { indices, firsts: firsts.subarray(0, count) };
}

/** The values that some corners take. */
export function valuesAt({ values, picks, width }: SizedStream, corners: Uint32Array): Float32Array {
  const picked = new Float32Array(corners.length * width);
  for (let at = 0; at < corners.length; at++) {
    const from = picks[corners[at]!]! * width;
    for (let channel = 0; channel < width; channel++) picked[at * width + channel] = values[from + channel]!;
  }
  return picked;
}
