import { Field, ProgressBar, ToggleButton } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { finishedOf, isUnderWay, RESULT_STATES, type Batch } from './contract';
import { I18N } from '../../services';
import { Banner, CommandButton, List, Row, useRun, useService, useT, WithQuery } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { cancel, close, refresh, resume, showResults } from './actions';
import styles from './batch.module.css';
import { BATCHES, PAGE, type Results, type ResultsView } from './batches';
import { ResultRow, stateLabel } from './ResultRow';
import { SheetColumns } from './SheetColumns';

const Progress = observer(function Progress({ batch }: { batch: Batch }): ReactNode {
  const i18n = useService(I18N);
  const values = { done: i18n.number(finishedOf(batch)), total: i18n.number(batch.total) };
  if (!isUnderWay(batch))
    return (
      <Banner
        intent={
          batch.counts.failed || (batch.dryRun && batch.state === 'cancelled')
            ? 'warning'
            : batch.dryRun || batch.state === 'cancelled'
              ? 'info'
              : 'success'
        }
      >
        {i18n.t(
          batch.dryRun
            ? `batch.dryRun.${batch.state}`
            : batch.state === 'done' && batch.counts.failed
              ? 'batch.is.partly'
              : `batch.is.${batch.state}`,
        )}
      </Banner>
    );
  return (
    <Field hint={i18n.t(`batch.is.${batch.state}`, values)}>
      <ProgressBar thickness="large" aria-label={batch.name} value={finishedOf(batch) / batch.total} />
    </Field>
  );
});

const Body = observer(function Body({
  batch,
  view: { only, offset },
}: {
  batch: Results;
  view: ResultsView;
}): ReactNode {
  const i18n = useService(I18N);
  const run = useRun();
  const { sheet } = useService(BATCHES);
  const { id, counts, dryRun, ignored, results } = batch;
  const total = only ? counts[only] : batch.total;
  const pageButton = (label: string, to: number): ReactNode =>
    to >= 0 &&
    to < total && (
      <CommandButton command={showResults} args={{ batch: id, only, offset: to }} label={i18n.t(label)} size="small" />
    );
  return (
    <>
      <Progress batch={batch} />
      {ignored.length > 0 && !sheet && <p>{i18n.t('batch.ignored', { columns: ignored.join(', ') })}</p>}
      <Row gap="SNudge" wrap className={styles.counts} role="group" aria-label={i18n.t('batch.field.only')}>
        {RESULT_STATES.filter((state) => counts[state] || state === only).map((state) => (
          <ToggleButton
            key={state}
            size="small"
            shape="circular"
            checked={state === only}
            onClick={() => run(showResults, { batch: id, only: state === only ? undefined : state })}
          >
            {stateLabel(i18n, state, dryRun)} <strong>{i18n.number(counts[state])}</strong>
          </ToggleButton>
        ))}
      </Row>
      <List
        key={`${only} ${offset}`}
        gap="None"
        className={styles.results}
        aria-label={i18n.t('batch.results')}
        tabIndex={0}
      >
        {results.map((result) => (
          <ResultRow key={result.position} result={result} dryRun={dryRun} />
        ))}
      </List>
      {(total > PAGE || offset > 0) && (
        <Row gap="SNudge" wrap className={styles.pages}>
          <span>
            {i18n.t('batch.page', {
              from: i18n.number(offset + 1),
              to: i18n.number(offset + results.length),
              total: i18n.number(total),
            })}
          </span>
          {pageButton('batch.previous', offset - PAGE)}
          {pageButton('batch.next', offset + PAGE)}
        </Row>
      )}
    </>
  );
});

const Actions = observer(function Actions({ batch }: { batch: Batch }): ReactNode {
  const t = useT();
  const { id, state, dryRun, continued, counts } = batch;
  const args = { batch: id };
  if (state === 'running') return <CommandButton command={cancel} args={args} />;
  if (state === 'cancelling' || continued) return null;
  if (dryRun)
    return (
      counts.done > 0 &&
      state === 'done' && <CommandButton command={resume} args={args} label={t('batch.forReal')} appearance="primary" />
    );
  return (
    counts.failed + counts.cancelled > 0 && <CommandButton command={resume} args={args} label={t('batch.again')} />
  );
});

export default observer(function ResultsDialog(): ReactNode {
  const { results, view, sheet } = useService(BATCHES);
  const run = useRun();
  const t = useT();
  if (!results || view?.is !== 'results') return null;
  const batch = results.data;
  return (
    <Modal
      title={batch ? (batch.dryRun ? t('batch.dryRunOf', { name: batch.name }) : batch.name) : t('batch.title')}
      onClose={() => run(close)}
      actions={
        <>
          <CommandButton command={close} />
          {batch && !sheet?.isStale && <Actions batch={batch} />}
        </>
      }
    >
      <SheetColumns />
      <WithQuery query={results} failed={t('batch.failed')} retry={refresh}>
        {(value) => <Body batch={value} view={view} />}
      </WithQuery>
    </Modal>
  );
});
