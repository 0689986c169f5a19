import { area, curveMonotoneX, line, max, range, scaleLinear } from 'd3';
import { observer } from 'mobx-react-lite';
import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { I18N } from '../../services';
import { Row, useService } from '../../workbench/kit';
import styles from './charts.module.css';
import { Dot, short } from './figures';

export interface Series {
  label: string;
  colour: string;
  values: number[];
  dashed?: boolean;
}

const HEIGHT = 240;
const MARGIN = { top: 10, bottom: 26, start: 52, end: 24 };
const LABEL_WIDTH = 90;

function useWidth(): [number, (element: HTMLElement | null) => () => void] {
  const [width, setWidth] = useState(0);
  const [watch] = useState(() => (element: HTMLElement | null) => {
    const sizes = new ResizeObserver((entries) => setWidth(entries.at(-1)!.contentRect.width));
    if (element) sizes.observe(element);
    return () => sizes.disconnect();
  });
  return [width, watch];
}

/** Time runs in the direction of reading. To the keyboard and a screen reader, the chart is a slider over its days. */
export const DailyLine = observer(function DailyLine({
  label,
  days,
  series,
}: {
  label: string;
  days: string[];
  series: Series[];
}): ReactNode {
  const i18n = useService(I18N);
  const [width, watch] = useWidth();
  const [pointed, setPointed] = useState<number>();
  const rtl = i18n.direction === 'rtl';
  const last = days.length - 1;
  const at = Math.min(pointed ?? last, last);

  const start = rtl ? width - MARGIN.start : MARGIN.start;
  const end = rtl ? MARGIN.end : width - MARGIN.end;
  const x = scaleLinear([0, last], [start, end]).clamp(true);
  const highest = max(series.flatMap(({ values }) => values)) ?? 0;
  const y = scaleLinear([0, Math.max(highest, 4)], [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4);
  const stroke = line<number>((_, day) => x(day), y).curve(curveMonotoneX);
  const fill = area<number>((_, day) => x(day), y(0), y).curve(curveMonotoneX);
  const labelled = range(
    0,
    days.length,
    Math.ceil(days.length / Math.max(2, Math.floor(Math.abs(end - start) / LABEL_WIDTH))),
  );
  const format =
    days.length > 366 ? ({ month: 'short', year: 'numeric' } as const) : ({ month: 'short', day: 'numeric' } as const);

  const point = ({ clientX, currentTarget }: PointerEvent): void =>
    setPointed(Math.round(x.invert(clientX - currentTarget.getBoundingClientRect().left)));
  const move = (event: KeyboardEvent): void => {
    const forwards = rtl ? -1 : 1;
    const step = {
      ArrowRight: forwards,
      ArrowLeft: -forwards,
      ArrowUp: 1,
      ArrowDown: -1,
      PageUp: 7,
      PageDown: -7,
      Home: -last,
      End: last,
    }[event.key];
    if (event.key === 'Escape') setPointed(undefined);
    if (step === undefined) return;
    event.preventDefault();
    setPointed(Math.max(0, Math.min(at + step, last)));
  };
  const date = i18n.date(days[at]!, { dateStyle: 'full' });

  return (
    <div
      ref={watch}
      className={styles.line}
      style={{ height: HEIGHT }}
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={at}
      aria-valuetext={[date, ...series.map((each) => `${each.label}: ${i18n.number(each.values[at]!)}`)].join('. ')}
      onPointerDown={point}
      onPointerMove={point}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setPointed(undefined)}
      onFocus={() => setPointed(at)}
      onBlur={() => setPointed(undefined)}
      onKeyDown={move}
    >
      {width > 0 && (
        <svg width={width} height={HEIGHT} aria-hidden>
          {y.ticks(4).map((tick) => (
            <g key={tick}>
              <line x1={start} x2={end} y1={y(tick)} y2={y(tick)} />
              <text x={start + (rtl ? 8 : -8)} y={y(tick)} dy="0.32em" textAnchor="end">
                {short(i18n, tick)}
              </text>
            </g>
          ))}
          {labelled.map((day) => (
            <text key={day} x={x(day)} y={HEIGHT - 6} textAnchor="middle">
              {i18n.date(days[day]!, format)}
            </text>
          ))}
          <path d={fill(series[0]!.values)!} fill={series[0]!.colour} opacity={0.1} />
          {series.toReversed().map(({ label: name, colour, values, dashed }) => (
            <path
              key={name}
              d={stroke(values)!}
              className={styles.stroke}
              stroke={colour}
              strokeDasharray={dashed ? '3 5' : undefined}
            />
          ))}
          {pointed !== undefined && <line className={styles.cursor} x1={x(at)} x2={x(at)} y1={MARGIN.top} y2={y(0)} />}
          {(pointed !== undefined || !last) &&
            series.map(({ label: name, colour, values }) => (
              <circle key={name} cx={x(at)} cy={y(values[at]!)} r={4.5} fill={colour} />
            ))}
        </svg>
      )}
      {pointed !== undefined && (
        <div
          className={styles.tooltip}
          role="tooltip"
          style={x(at) > width / 2 ? { right: width - x(at) + 12 } : { left: x(at) + 12 }}
        >
          <strong>{i18n.date(days[at]!)}</strong>
          {series.map(({ label: name, colour, values }) => (
            <Row key={name} gap="None">
              <Dot colour={colour} />
              {name}
              <b>{i18n.number(values[at]!)}</b>
            </Row>
          ))}
        </div>
      )}
    </div>
  );
});
