import { DataLineRegular, TableRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { I18N } from '../../services';
import { CommandButton, Row, useService } from '../../workbench/kit';
import { toggleDays } from './actions';
import { ANALYTICS, type Report } from './analytics';
import styles from './analytics.module.css';
import { DailyLine, type Series } from './DailyLine';
import { Card, Dot, PALETTE } from './figures';

/** The views of each day, as a line or as a table. */
export const Days = observer(function Days({ report: { days, before } }: { report: Report }): ReactNode {
  const { daysAsTable } = useService(ANALYTICS);
  const i18n = useService(I18N);
  const { t } = i18n;
  const title = t('analytics.perDay');
  const series: Series[] = [
    { label: t('analytics.field.column.count'), colour: PALETTE[0], values: days.map(({ views }) => views) },
    { label: t('analytics.field.column.arCount'), colour: PALETTE[1], values: days.map(({ arViews }) => arViews) },
  ];
  if (before)
    series.push({
      label: t('analytics.viewsBefore'),
      colour: PALETTE[4],
      values: before.days.map(({ views }) => views),
      dashed: true,
    });
  const aside = (
    <Row wrap gap={['XS', 'M']} className={styles.key}>
      {!daysAsTable &&
        series.map(({ label, colour }) => (
          <span key={label}>
            <Dot colour={colour} />
            {label}
          </span>
        ))}
      <CommandButton
        command={toggleDays}
        label={t(daysAsTable ? 'analytics.asChart' : 'analytics.asTable')}
        icon={daysAsTable ? DataLineRegular : TableRegular}
        iconOnly
        size="small"
        appearance="subtle"
      />
    </Row>
  );
  return (
    <Card title={title} aside={aside}>
      {daysAsTable ? (
        <div className={styles.scroller} data-short tabIndex={0} role="group" aria-label={title}>
          <table className={styles.table}>
            <thead>
              <tr>
                <th>{t('analytics.day')}</th>
                {series.map(({ label }) => (
                  <th key={label}>{label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {days.map(({ day }, at) => (
                <tr key={day}>
                  <th scope="row">{i18n.date(day)}</th>
                  {series.map(({ label, values }) => (
                    <td key={label}>{i18n.number(values[at]!)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      ) : (
        <DailyLine label={title} days={days.map(({ day }) => day)} series={series} />
      )}
    </Card>
  );
});
