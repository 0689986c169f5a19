import type { ReactNode } from 'react';
import { humanFigure } from '../../stage/figure';
import type { Portrait } from './portrait';
import styles from './conversion.module.css';

const PERSON = { width: 0.56, height: 1.75 };
const ASPECT = 5 / 4;
/** A product that is smaller than this is a speck beside the person. In metres, like the lens. */
const SPECK = 0.3;
const LENS = { radius: 0.66, above: 1.1 };

/** The figure's triangles that face the front, in metres with y down. Together they are its silhouette. */
const SILHOUETTE = humanFigure()
  .flatMap(({ points, triangles }) =>
    Array.from({ length: triangles.length / 3 }, (_, at) => triangles.slice(at * 3, at * 3 + 3).map((i) => points[i]!)),
  )
  .filter(([a, b, c]) => (b![0] - a![0]) * (c![1] - a![1]) > (b![1] - a![1]) * (c![0] - a![0]))
  .map((corners) => corners.map(([x, y]) => `${(x * PERSON.height).toFixed(3)} ${(-y * PERSON.height).toFixed(3)}`))
  .map((corners) => `M${corners.join(' ')}z`)
  .join('');

/** A small product once more, magnified above where it stands, so that its pose shows. */
function Lens({ portrait, x, top }: { portrait: Portrait; x: number; top: number }): ReactNode {
  const scale = (2 * LENS.radius) / Math.hypot(portrait.width, portrait.height);
  const width = portrait.width * scale;
  const height = portrait.height * scale;
  return (
    <g className={styles.lens} transform={`translate(${x} ${-LENS.above})`}>
      <line y1={LENS.radius} y2={LENS.above + top - 0.04} />
      <circle r={LENS.radius} />
      <image
        href={portrait.url}
        x={-width / 2}
        y={-height / 2}
        width={width}
        height={height}
        preserveAspectRatio="none"
      />
    </g>
  );
}

/** The product at `scale` times its present size, and a person on the same floor. */
export function BesidePerson({ portrait, scale }: { portrait?: Portrait; scale: number }): ReactNode {
  const width = (portrait?.width ?? 0) * scale;
  const height = (portrait?.height ?? 0) * scale;
  const below = (portrait?.below ?? 0) * scale;
  const gap = 0.1 + width * 0.04;
  const isSpeck = portrait !== undefined && Math.max(width, height) < SPECK;
  const room = isSpeck ? 2 * LENS.radius : width;
  const middle = PERSON.width + gap + room / 2;
  const across = PERSON.width + gap + room;
  const tall = Math.max(PERSON.height, height - below) + below;
  const frame = Math.max(tall, across / ASPECT) * 1.16;
  const left = (across - frame * ASPECT) / 2;
  const top = below + frame * 0.07 - frame;
  return (
    <svg className={styles.scene} viewBox={`${left} ${top} ${frame * ASPECT} ${frame}`} aria-hidden>
      <rect className={styles.floor} x={left} y={-frame * 0.05} width={frame * ASPECT} height={frame} />
      <path className={styles.person} d={SILHOUETTE} transform={`translate(${PERSON.width / 2})`} />
      {portrait && (
        <image
          href={portrait.url}
          x={middle - width / 2}
          y={below - height}
          width={width}
          height={height}
          preserveAspectRatio="none"
        />
      )}
      {isSpeck && <Lens portrait={portrait} x={middle} top={below - height} />}
    </svg>
  );
}
