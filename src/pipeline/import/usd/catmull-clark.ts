// One step of Catmull-Clark subdivision, for any values on the vertices of a mesh.

export interface Cage {
  values: ArrayLike<number>;
  /** The numbers in one value. */
  width: number;
  /** How many corners each face has, which is at least three. */
  counts: ArrayLike<number>;
  /** Each corner's vertex. */
  picks: ArrayLike<number>;
  /** A sharpness is the number of steps for which an edge or a vertex stays sharp. */
  creases: { from: number; to: number; sharpness: number }[];
  tips: Map<number, number>;
  /** What stays in place of an open border: all of it, the vertices that only one face has, or nothing. */
  pinned: 'border' | 'corners' | 'none';
}

interface Edge {
  /** The new vertex in its middle. */
  middle: number;
  from: number;
  to: number;
  /** The new vertices in the middle of its faces. */
  faces: number[];
  sharpness: number;
}

/** Each corner becomes a quad, in the corners' order. The old vertices keep their numbers. */
export function refined(cage: Cage): Cage {
  const { values, width, counts, picks, pinned } = cage;
  const vertices = Math.floor(values.length / width);
  const keyOf = (a: number, b: number): number => Math.min(a, b) * vertices + Math.max(a, b);
  const edges = new Map<number, Edge>();
  const around = new Map<number, { edges: Edge[]; faces: number[] }>();
  const ringOf = (vertex: number) => around.getOrInsertComputed(vertex, () => ({ edges: [], faces: [] }));
  function edgeOf(from: number, to: number): Edge {
    return edges.getOrInsertComputed(keyOf(from, to), () => {
      const edge = { middle: vertices + counts.length + edges.size, from, to, faces: [], sharpness: 0 };
      for (const end of [from, to]) ringOf(end).edges.push(edge);
      return edge;
    });
  }

  const quads = new Int32Array(picks.length * 4);
  for (let face = 0, first = 0; face < counts.length; first += counts[face++]!) {
    const count = counts[face]!;
    for (let corner = 0; corner < count; corner++) {
      const vertex = picks[first + corner]!;
      const next = edgeOf(vertex, picks[first + ((corner + 1) % count)]!);
      const last = edgeOf(picks[first + ((corner + count - 1) % count)]!, vertex);
      next.faces.push(vertices + face);
      ringOf(vertex).faces.push(vertices + face);
      quads.set([vertex, next.middle, vertices + face, last.middle], (first + corner) * 4);
    }
  }
  const creases = cage.creases.flatMap(({ from, to, sharpness }) => {
    const edge = edges.get(keyOf(from, to));
    if (!edge || !(sharpness > 0)) return [];
    edge.sharpness = sharpness;
    return [from, to].map((end) => ({ from: end, to: edge.middle, sharpness: sharpness - 1 }));
  });

  const made = new Float64Array((vertices + counts.length + edges.size) * width);
  /** Adds a share of an old vertex, or of a face's middle. */
  function add(target: number, source: number, share: number): void {
    const from = source < vertices ? values : made;
    for (let at = 0; at < width; at++) made[target * width + at]! += from[source * width + at]! * share;
  }
  for (const [vertex, { faces }] of around) for (const face of faces) add(face, vertex, 1 / counts[face - vertices]!);
  for (const edge of edges.values()) {
    if (edge.faces.length !== 2) edge.sharpness = Infinity;
    const sharp = Math.min(1, edge.sharpness);
    for (const end of [edge.from, edge.to]) add(edge.middle, end, (1 + sharp) / 4);
    for (const face of edge.faces) add(edge.middle, face, (1 - sharp) / 4);
  }
  for (const [vertex, ring] of around) {
    const otherEnd = ({ from, to }: Edge): number => from + to - vertex;
    const hard = ring.edges.filter(({ sharpness }) => sharpness > 0);
    const isOnBorder = hard.some(({ faces }) => faces.length === 1);
    const isPinned = pinned === 'border' ? isOnBorder : pinned === 'corners' && ring.faces.length === 1;
    const creased =
      hard.length < 2 ? 0 : Math.min(1, hard.reduce((sum, edge) => sum + edge.sharpness, 0) / hard.length);
    const still = isPinned ? 1 : Math.max(Math.min(1, cage.tips.get(vertex) || 0), hard.length > 2 ? creased : 0);
    const along = hard.length === 2 ? creased * (1 - still) : 0;
    const smooth = (1 - still - along) / ring.edges.length;
    add(vertex, vertex, still + along * 0.75 + smooth * (ring.edges.length - 2));
    for (const edge of hard) add(vertex, otherEnd(edge), along / 8);
    for (const edge of ring.edges) add(vertex, otherEnd(edge), smooth / ring.edges.length);
    for (const face of ring.faces) add(vertex, face, smooth / ring.faces.length);
  }

  const tips = new Map(
    cage.tips
      .entries()
      .map(([vertex, sharpness]) => [vertex, sharpness - 1] as const)
      .filter(([, left]) => left > 0),
  );
  return { values: made, width, counts: new Uint8Array(picks.length).fill(4), picks: quads, creases, tips, pinned };
}
