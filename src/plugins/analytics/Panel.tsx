import { Menu, MenuButton, MenuItem, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { ArrowClockwiseRegular, ArrowDownloadRegular, DataTrendingRegular } from '@fluentui/react-icons';
import { reaction } from 'mobx';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import type { Totals } from './contract/endpoints';
import { SOURCES } from './contract/events';
import { I18N, inOwnLetters } from '../../services';
import {
  CommandButton,
  ManualLink,
  NAVIGATION,
  Notice,
  Page,
  useRun,
  useService,
  useT,
  Waiting,
  WithQuery,
} from '../../workbench/kit';
import { exportCsv, refresh } from './actions';
import { ANALYTICS, COLUMNS, figureOf, type Column, type Report } from './analytics';
import styles from './analytics.module.css';
import { Days } from './Days';
import { Doughnut } from './Doughnut';
import { Card, Change, PALETTE, percent } from './figures';
import { FigureTable } from './FigureTable';
import { Models } from './Models';
import { PeriodForm } from './PeriodForm';

const totalOf = ({ views, arViews, addedToCollection }: Totals, column: Column): number | undefined =>
  figureOf({ count: views, arCount: arViews, addedToCollection }, column);

const Headline = observer(function Headline({ report: { totals, before } }: { report: Report }): ReactNode {
  const i18n = useService(I18N);
  return (
    <dl className={styles.headline}>
      {COLUMNS.map((column) => {
        const write = (value?: number): string => (column === 'arRate' ? percent(i18n, value) : i18n.number(value!));
        const now = totalOf(totals, column);
        const then = before && totalOf(before.totals, column);
        return (
          <div key={column} className={styles.card}>
            <dt>{i18n.t(`analytics.total.${column}`)}</dt>
            <dd className={styles.figure}>{write(now)}</dd>
            {before && (
              <dd>
                <Change now={now ?? 0} before={then ?? 0} /> {i18n.t('analytics.before', { figure: write(then) })}
              </dd>
            )}
          </div>
        );
      })}
    </dl>
  );
});

const Figures = observer(function Figures({ report }: { report: Report }): ReactNode {
  const t = useT();
  const { totals, sources, sites, models, before } = report;
  if (!models.length && !before?.models.length)
    return (
      <Notice icon={DataTrendingRegular} title={t('analytics.empty')} text={t('analytics.empty.about')}>
        <ManualLink page="analytics">{t('analytics.manual')}</ManualLink>
      </Notice>
    );
  const kinds = COLUMNS.slice(0, 3).map((column, at) => ({
    label: t(`analytics.total.${column}`),
    value: totalOf(totals, column)!,
    colour: PALETTE[at]!,
  }));
  const bySource = SOURCES.map((source, at) => ({
    label: t(`analytics.source.${source}`),
    value: sources.find((row) => row.source === source)?.count ?? 0,
    colour: PALETTE[at]!,
  }));
  return (
    <div className={styles.report}>
      <Headline report={report} />
      <Days report={report} />
      <div className={styles.pair}>
        <Doughnut title={t('analytics.totals')} slices={kinds} views={totals.views} />
        <Doughnut title={t('analytics.sources')} slices={bySource} views={totals.views} />
      </div>
      {models.length > 0 && <Models />}
      {sites.length > 0 && (
        <Card title={t('analytics.sites')}>
          <div className={styles.scroller} tabIndex={0} role="group" aria-label={t('analytics.sites')}>
            <FigureTable
              head={t('analytics.site')}
              rows={sites.map((row) => ({ ...row, label: inOwnLetters(row.site) }))}
            />
          </div>
        </Card>
      )}
    </div>
  );
});

export default observer(function Panel(): ReactNode {
  const analytics = useService(ANALYTICS);
  const navigation = useService(NAVIGATION);
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  const { report, error } = analytics;
  useEffect(() => {
    void analytics.load();
    return reaction(
      () => navigation.visit,
      () => void analytics.refresh(),
    );
  }, [analytics, navigation]);
  const zone = new Intl.DateTimeFormat(i18n.language, { timeZoneName: 'longGeneric' }).formatToParts();
  const timeZone = zone.find(({ type }) => type === 'timeZoneName')!.value;
  const earlier = report?.before?.period;
  const compared = earlier
    ? t('analytics.compared', { first: i18n.date(earlier.dateFrom), last: i18n.date(earlier.dateTo) })
    : '';
  return (
    <Page
      wide
      title={t('panel.analytics')}
      about={`${t('analytics.about', { timeZone })} ${compared}`}
      actions={
        <>
          <CommandButton command={refresh} icon={ArrowClockwiseRegular} iconOnly />
          <Menu>
            <MenuTrigger disableButtonEnhancement>
              <MenuButton icon={<ArrowDownloadRegular />}>{t('analytics.csv')}</MenuButton>
            </MenuTrigger>
            <MenuPopover>
              <MenuList>
                {exportCsv.args.shape.table.options.map((table) => (
                  <MenuItem key={table} disabled={!report} onClick={() => run(exportCsv, { table })}>
                    {t(`analytics.field.table.${table}`)}
                  </MenuItem>
                ))}
              </MenuList>
            </MenuPopover>
          </Menu>
        </>
      }
    >
      <PeriodForm />
      {report || error ? (
        <WithQuery query={{ data: report, error }} failed={t('analytics.failed')} retry={refresh}>
          {(data) => <Figures report={data} />}
        </WithQuery>
      ) : (
        <Waiting label={t('analytics.loading')} />
      )}
    </Page>
  );
});
