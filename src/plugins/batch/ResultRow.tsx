import {
  ArrowRightRegular,
  CheckmarkCircleFilled,
  CircleHintRegular,
  CloudArrowUpRegular,
  ErrorCircleFilled,
  ProhibitedRegular,
  SubtractCircleRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { Fragment, type ReactNode } from 'react';
import type { BatchResult, Change, ResultState } from '../../contracts/api/batches';
import { I18N, type Translator } from '../../services';
import { List, Row, useService, type Icon } from '../../workbench/kit';
import styles from './batch.module.css';

const ICONS: Record<ResultState, Icon> = {
  waiting: CircleHintRegular,
  publishing: CloudArrowUpRegular,
  done: CheckmarkCircleFilled,
  unchanged: SubtractCircleRegular,
  failed: ErrorCircleFilled,
  cancelled: ProhibitedRegular,
};

export const stateLabel = (i18n: Translator, state: ResultState, dryRun: boolean): string =>
  i18n.t(dryRun && (state === 'done' || state === 'failed') ? `batch.would.${state}` : `batch.state.${state}`);

function formatValue(i18n: Translator, { plugin, field }: Change, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => formatValue(i18n, { plugin, field }, item)).join(', ') || '–';
  if (typeof value === 'boolean') return i18n.t(value ? 'common.on' : 'common.off');
  if (field.startsWith('stated')) return value ? i18n.size([Number(value)]) : '–';
  if (typeof value === 'number') return i18n.number(value, { maximumFractionDigits: 3 });
  return value ? i18n.optional(`${plugin}.field.${field}.${String(value)}`, String(value)) : '–';
}

const ChangeLine = observer(function ChangeLine({ change }: { change: Change }): ReactNode {
  const i18n = useService(I18N);
  const { plugin, field, variant, from, to } = change;
  const label = i18n.optional(`${plugin}.field.${field}`, i18n.optional(`batch.changed.${field}`, field));
  // A stored file's name is a hash, so it is not shown.
  const values = field.endsWith('File') ? [] : [from, to].filter((value) => value !== undefined);
  return (
    <li>
      <span>{variant ? i18n.t('batch.ofVariant', { label, number: variant + 1 }) : label}</span>
      {values.map((value, at) => (
        <Fragment key={at}>
          {at > 0 && <ArrowRightRegular title={i18n.t('batch.becomes')} />}
          <bdi>{formatValue(i18n, change, value)}</bdi>
        </Fragment>
      ))}
    </li>
  );
});

export const ResultRow = observer(function ResultRow({
  result,
  dryRun,
}: {
  result: BatchResult;
  dryRun: boolean;
}): ReactNode {
  const i18n = useService(I18N);
  const { name, state, saved, changes, outcomes, errorDetail } = result;
  const Picture = ICONS[state];
  const notes = [
    ...(state === 'failed' && saved ? [i18n.t('batch.savedAnyway')] : []),
    ...(state === 'done' ? outcomes.map((outcome) => i18n.t(`batch.${dryRun ? 'would' : 'outcome'}.${outcome}`)) : []),
  ];
  return (
    <li className={styles.result} data-state={state}>
      <Picture />
      <div>
        <Row as="header" gap="M" align="stretch" justify="space-between">
          <bdi>{name || '–'}</bdi>
          <small>{stateLabel(i18n, state, dryRun)}</small>
        </Row>
        {errorDetail && (
          <p dir="auto" className={styles.error}>
            {i18n.t(errorDetail)}
          </p>
        )}
        {notes.length > 0 && <p>{notes.join(' ')}</p>}
        {changes.length > 0 && (
          <details open={changes.length <= 3}>
            <summary>{i18n.t('batch.changes', { count: changes.length })}</summary>
            <List gap="None" className={styles.changes}>
              {changes.map((change, at) => (
                <ChangeLine key={at} change={change} />
              ))}
            </List>
          </details>
        )}
      </div>
    </li>
  );
});
