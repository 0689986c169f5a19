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
import { Fragment, useContext, type ReactNode } from 'react';
import type { BatchResult, Change, ResultState } from './contract';
import { I18N, type Translator } from '../../services';
import {
  List,
  Row,
  ServicesContext,
  settingLabel,
  settingValue,
  useService,
  variantLabel,
  type Icon,
} from '../../workbench/kit';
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

const ChangeLine = observer(function ChangeLine({ change }: { change: Change }): ReactNode {
  const get = useContext(ServicesContext);
  const i18n = get(I18N);
  const { variant: index, variantName: name, from, to } = change;
  const values = 'from' in change ? [from, to] : to === undefined ? [] : [to];
  return (
    <li>
      <span>
        {index !== undefined && (
          <>
            <bdi>{variantLabel(i18n, { index, name })}</bdi> ·{' '}
          </>
        )}
        <bdi dir={i18n.direction}>{settingLabel(i18n, change)}</bdi>
      </span>
      {values.map((value, at) => (
        <Fragment key={at}>
          {at > 0 && <ArrowRightRegular title={i18n.t('batch.becomes')} />}
          <bdi>{settingValue(get, change, value)}</bdi>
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
        {result.notes.map((note) => (
          <p key={note.message} dir="auto" className={styles.note}>
            {i18n.t(note)}
          </p>
        ))}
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
