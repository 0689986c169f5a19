/** From 0 to 1, and always the same for a place. */
export function random(x: number, y: number): number {
  const mixed = Math.imul(Math.imul(x + 17, 374761393) ^ Math.imul(y + 31, 668265263), 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 0) / 2 ** 32;
}

/** Smooth noise from 0 to 1 on a grid of `columns` by `rows`, which repeats. */
export function noise(u: number, v: number, columns: number, rows: number): number {
  const x = (u + 1) * columns;
  const y = (v + 1) * rows;
  const [across, down] = [x % 1, y % 1].map((part) => part * part * (3 - 2 * part)) as [number, number];
  const at = (right: number, below: number): number =>
    random((Math.floor(x) + right) % columns, (Math.floor(y) + below) % rows);
  return (
    (at(0, 0) * (1 - across) + at(1, 0) * across) * (1 - down) + (at(0, 1) * (1 - across) + at(1, 1) * across) * down
  );
}
