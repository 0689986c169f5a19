import { observer } from 'mobx-react-lite';
import {
  useEffect,
  useId,
  useRef,
  useState,
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { I18N } from '../../../services';
import { useService } from '../../../workbench/kit';
import { areCornersUsable, type Corners } from '../contract/corners';
import type { PhotoView } from '../contract/photo-view';
import styles from './corners.module.css';
import { moved, type Point } from './moves';
import { Outline } from './Outline';

const NAMES = ['topLeft', 'topRight', 'bottomRight', 'bottomLeft'];
/** A photo is not mirrored in a right-to-left language, so neither are these. */
const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Shares of the photo. */
const STEP = 0.002;
const LARGE_STEP = 0.02;
/** The share of the photo's longer side that the magnifier shows. */
const MAGNIFIED = 0.07;

const placeAt = ([x, y]: Point): CSSProperties => ({ left: `${x * 100}%`, top: `${y * 100}%` });

/** It lies towards the middle of the photo, clear of the finger. */
function Magnifier({ view, corners, at }: { view: PhotoView; corners: Corners; at: number }): ReactNode {
  const [x, y] = corners[at]!;
  const side = Math.max(view.width, view.height) * MAGNIFIED;
  return (
    <svg
      className={styles.magnifier}
      style={{ ...placeAt([x, y]), translate: `${x < 0.5 ? 25 : -125}% ${y < 0.35 ? 25 : -125}%` }}
      viewBox={`${x * view.width - side / 2} ${y * view.height - side / 2} ${side} ${side}`}
      data-magnifier
      aria-hidden
    >
      <Outline view={view} corners={corners} />
    </svg>
  );
}

interface Props {
  view: PhotoView;
  corners: Corners;
  onChange(corners: Corners): void;
}

/** A photo with a handle on each corner. A click beside the handles brings the nearest one there. */
export const CornerPicker = observer(function CornerPicker({ view, corners, onChange }: Props): ReactNode {
  const i18n = useService(I18N);
  const hint = useId();
  const handles = useRef<(HTMLElement | null)[]>([]);
  const drag = useRef<{ pointerId: number; at: number; offset: Point }>(undefined);
  const [moving, setMoving] = useState<number>();
  const { t } = i18n;
  const { width, height } = view;
  const [first, second] = corners;
  useEffect(() => handles.current[0]?.focus({ preventScroll: true }), []);

  function pointOf({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const box = currentTarget.getBoundingClientRect();
    return [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
  }

  function follow(event: PointerEvent): void {
    if (drag.current?.pointerId !== event.pointerId) return;
    const { at, offset } = drag.current;
    const [x, y] = pointOf(event);
    onChange(moved(corners, at, [x + offset[0], y + offset[1]]));
  }

  function grab(event: PointerEvent): void {
    const isOnHandle = handles.current.includes(event.target as HTMLElement);
    // A finger beside the handles scrolls the dialog, which a short screen needs.
    if (drag.current || event.button || (event.pointerType === 'touch' && !isOnHandle)) return;
    const [x, y] = pointOf(event);
    const distances = corners.map((corner) => Math.hypot((corner[0] - x) * width, (corner[1] - y) * height));
    const at = distances.indexOf(Math.min(...distances));
    const offset: Point = isOnHandle ? [corners[at]![0] - x, corners[at]![1] - y] : [0, 0];
    // Or the browser would take the focus from the handle again.
    event.preventDefault();
    event.currentTarget.setPointerCapture(event.pointerId);
    handles.current[at]?.focus({ preventScroll: true });
    drag.current = { pointerId: event.pointerId, at, offset };
    setMoving(at);
    follow(event);
  }

  function release({ pointerId }: PointerEvent): void {
    if (drag.current?.pointerId !== pointerId) return;
    drag.current = undefined;
    setMoving(undefined);
  }

  function nudge(event: KeyboardEvent, at: number): void {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const step = event.shiftKey ? LARGE_STEP : STEP;
    const [x, y] = corners[at]!;
    onChange(moved(corners, at, [x + arrow[0] * step, y + arrow[1] * step]));
    setMoving(at);
  }

  const percent = (share: number): string => i18n.number(Math.round(share * 1000) / 10);
  return (
    <div className={styles.picker}>
      <div
        className={styles.photo}
        style={{ '--ratio': width / height } as CSSProperties}
        role="group"
        aria-label={t('generate.corners.photo')}
        data-usable={areCornersUsable(corners)}
        onPointerDown={grab}
        onPointerMove={follow}
        onLostPointerCapture={release}
      >
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden>
          <Outline view={view} corners={corners} />
        </svg>
        <span
          className={styles.topLabel}
          style={placeAt([(first[0] + second[0]) / 2, (first[1] + second[1]) / 2])}
          aria-hidden
        >
          {t('generate.corners.top')}
        </span>
        {corners.map(([x, y], at) => (
          <div
            key={NAMES[at]}
            ref={(handle) => void (handles.current[at] = handle)}
            className={styles.handle}
            style={placeAt([x, y])}
            role="slider"
            tabIndex={0}
            aria-label={t(`generate.corners.${NAMES[at]}`)}
            aria-describedby={hint}
            aria-valuenow={Math.round(x * 1000) / 10}
            aria-valuetext={t('generate.corners.position', { x: percent(x), y: percent(y) })}
            onKeyDown={(event) => nudge(event, at)}
            onFocus={() => setMoving(undefined)}
          />
        ))}
        {moving !== undefined && <Magnifier view={view} corners={corners} at={moving} />}
      </div>
      <p id={hint} className={styles.keys}>
        {t('generate.corners.keys')}
      </p>
    </div>
  );
});
