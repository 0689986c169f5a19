// Number formats, colours and small components that the whole page shares.
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { I18N, type Translator } from '../../services';
import { Row, useService } from '../../workbench/kit';
import styles from './analytics.module.css';

export const PALETTE = [
  'var(--colorCompoundBrandStroke)',
  'var(--accent)',
  'var(--colorPaletteLightTealBorderActive)',
  'var(--colorPaletteMarigoldBorderActive)',
  'var(--colorNeutralStrokeAccessible)',
] as const;

export const percent = (i18n: Translator, share: number | undefined): string =>
  share === undefined ? '–' : i18n.number(share, { style: 'percent', maximumFractionDigits: 1 });

/** Such as 1.2k. */
export const short = (i18n: Translator, count: number): string =>
  i18n.number(count, { notation: 'compact', maximumFractionDigits: 1 }).replace('K', 'k');

export function Dot({ colour }: { colour: string }): ReactNode {
  return <span className={styles.dot} style={{ background: colour }} />;
}

/** How a figure differs from the period before. Growth from zero has no percentage, so it shows as "New". */
export const Change = observer(function Change({ now, before }: { now: number; before: number }): ReactNode {
  const i18n = useService(I18N);
  const share = before ? now / before - 1 : 0;
  return (
    <span className={styles.change} data-sign={Math.sign(now - before)}>
      <bdi>
        {now && !before
          ? i18n.t('analytics.new')
          : i18n.number(share, { style: 'percent', maximumFractionDigits: 1, signDisplay: 'exceptZero' })}
      </bdi>
    </span>
  );
});

export function Card({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className={styles.card} aria-label={title}>
      <Row wrap gap={['XS', 'M']} justify="space-between" className={styles.heading}>
        <h2>{title}</h2>
        {aside}
      </Row>
      {children}
    </section>
  );
}
