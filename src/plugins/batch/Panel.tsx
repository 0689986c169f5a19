import { Badge, ProgressBar } from '@fluentui/react-components';
import { WandRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { BATCH_DAYS, finishedOf, isUnderWay, type Batch } from '../../contracts/api/batches';
import { I18N } from '../../services';
import { Notice, Page, useRun, useService, useT } from '../../workbench/kit';
import { WithFetched } from '../../workbench/kit/WithFetched';
import { refresh, showResults } from './actions';
import styles from './batch.module.css';
import { BATCHES } from './batches';
import { stateLabel } from './ResultRow';

const COLOURS = { done: 'success', unchanged: 'informative', failed: 'danger', cancelled: 'warning' } as const;

const Run = observer(function Run({ batch }: { batch: Batch }): ReactNode {
  const i18n = useService(I18N);
  const run = useRun();
  const { id, name, dryRun, counts, total, createdBy, createdTime } = batch;
  const states = (Object.keys(COLOURS) as (keyof typeof COLOURS)[]).filter((state) => counts[state]);
  return (
    <li className={styles.run}>
      <div>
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
      </div>
      <div className={styles.counts}>
        {states.map((state) => (
          <Badge key={state} appearance="tint" color={dryRun ? 'informative' : COLOURS[state]}>
            {stateLabel(i18n, state, dryRun)} {i18n.number(counts[state])}
          </Badge>
        ))}
      </div>
      {isUnderWay(batch) && <ProgressBar aria-label={name} value={finishedOf(batch) / total} />}
    </li>
  );
});

export default observer(function Panel(): ReactNode {
  const { latest } = useService(BATCHES);
  const t = useT();
  return (
    <Page title={t('panel.batches')} about={t('batch.history.about', { days: BATCH_DAYS })}>
      <WithFetched of={latest} failed={t('batch.failed')} retry={refresh}>
        {(all) =>
          all.length ? (
            <ul className={styles.runs}>
              {all.map((batch) => (
                <Run key={batch.id} batch={batch} />
              ))}
            </ul>
          ) : (
            <Notice icon={WandRegular} title={t('batch.empty')} text={t('batch.empty.about')} />
          )
        }
      </WithFetched>
    </Page>
  );
});
