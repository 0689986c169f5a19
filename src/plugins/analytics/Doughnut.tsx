import { arc, pie, sum, type PieArcDatum } from 'd3';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { I18N } from '../../services';
import { Row, useService } from '../../workbench/kit';
import styles from './charts.module.css';
import { Card, Dot, percent, short } from './figures';

export interface Slice {
  label: string;
  value: number;
  colour: string;
}

const INNER = 54;
const OUTER = 74;
const outline = arc<PieArcDatum<Slice>>().innerRadius(INNER).outerRadius(OUTER).cornerRadius(3).padAngle(0.02);

/** The legend is a table of the same figures. The centre shows the hovered or focused slice. */
export const Doughnut = observer(function Doughnut({
  title,
  slices,
  views,
}: {
  title: string;
  slices: Slice[];
  views: number;
}): ReactNode {
  const i18n = useService(I18N);
  const [active, setActive] = useState<string>();
  const whole = sum(slices, ({ value }) => value);
  const share = ({ value }: Slice): string => percent(i18n, whole ? value / whole : undefined);
  const arcs = pie<Slice>()
    .value(({ value }) => value)
    .sort(null)
    .endAngle((i18n.direction === 'rtl' ? -2 : 2) * Math.PI)(slices.filter(({ value }) => value));
  const shown = slices.find(({ label }) => label === active);
  return (
    <Card title={title}>
      <Row wrap gap={['M', 'XXL']} justify="center">
        <div className={styles.ring}>
          <svg viewBox="-80 -80 160 160" role="group" aria-label={title}>
            {!whole && <circle r={(INNER + OUTER) / 2} strokeWidth={OUTER - INNER} />}
            {arcs.map((piece) => {
              const { label, value, colour } = piece.data;
              return (
                <path
                  key={label}
                  d={outline(piece)!}
                  fill={colour}
                  opacity={shown && shown !== piece.data ? 0.35 : 1}
                  role="img"
                  aria-label={`${label}: ${i18n.number(value)} (${share(piece.data)})`}
                  tabIndex={0}
                  onPointerEnter={() => setActive(label)}
                  onPointerLeave={() => setActive(undefined)}
                  onFocus={() => setActive(label)}
                  onBlur={() => setActive(undefined)}
                />
              );
            })}
          </svg>
          <div className={styles.middle} role={shown && 'tooltip'}>
            <strong>{short(i18n, shown?.value ?? views)}</strong>
            {shown?.label ?? i18n.t('analytics.field.column.count')}
          </div>
        </div>
        <table className={styles.legend} aria-label={title}>
          <tbody>
            {slices.map((slice) => (
              <tr key={slice.label}>
                <th scope="row">
                  <Dot colour={slice.colour} />
                  {slice.label}
                </th>
                <td>{i18n.number(slice.value)}</td>
                <td>{share(slice)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Row>
    </Card>
  );
});
