import { Badge, ProgressBar } from '@fluentui/react-components';
import { WandRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { BATCH_DAYS, finishedOf, isUnderWay, listBatches, type Batch } from './contract';
import { I18N, SESSION } from '../../services';
import { List, Notice, Page, Row, Stack, useQuery, useRun, useService, useT, WithQuery } from '../../workbench/kit';
import { refresh, showResults } from './actions';
import styles from './batch.module.css';
import { stateLabel } from './ResultRow';

const COLOURS = { done: 'success', unchanged: 'informative', failed: 'danger', cancelled: 'warning' } as const;

const Run = observer(function Run({ batch }: { batch: Batch }): ReactNode {
  const i18n = useService(I18N);
  const run = useRun();
  const { id, name, dryRun, counts, total, createdBy, createdTime } = batch;
  const states = (Object.keys(COLOURS) as (keyof typeof COLOURS)[]).filter((state) => counts[state]);
  return (
    <Row as="li" gap={['S', 'L']} justify="space-between" wrap className={styles.run}>
      <Stack gap="None" align="start">
        <button type="button" onClick={() => run(showResults, { batch: id })}>
          <bdi>{dryRun ? i18n.t('batch.dryRunOf', { name }) : name}</bdi>
        </button>
        <small>
          {i18n.dateTime(createdTime)}{' '}
          {createdBy && (
            <>
              · <bdi>{createdBy}</bdi>
            </>
          )}
        </small>
      </Stack>
      <Row gap="SNudge" wrap>
        {states.map((state) => (
          <Badge key={state} appearance="tint" color={dryRun ? 'informative' : COLOURS[state]}>
            {stateLabel(i18n, state, dryRun)} {i18n.number(counts[state])}
          </Badge>
        ))}
      </Row>
      {isUnderWay(batch) && <ProgressBar aria-label={name} value={finishedOf(batch) / total} />}
    </Row>
  );
});

export default observer(function Panel(): ReactNode {
  const { company } = useService(SESSION);
  // Polled while the history is open, to show the batches that others start.
  const latest = useQuery(listBatches, company && { params: company });
  const t = useT();
  return (
    <Page title={t('panel.batches')} about={t('batch.history.about', { days: BATCH_DAYS })}>
      <WithQuery query={latest} failed={t('batch.failed')} retry={refresh}>
        {({ items }) =>
          items.length ? (
            <List gap="None" className={styles.runs}>
              {items.map((batch) => (
                <Run key={batch.id} batch={batch} />
              ))}
            </List>
          ) : (
            <Notice icon={WandRegular} title={t('batch.empty')} text={t('batch.empty.about')} />
          )
        }
      </WithQuery>
    </Page>
  );
});
