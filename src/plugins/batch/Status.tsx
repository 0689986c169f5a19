import { Button, Spinner } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { lazy, type ReactNode } from 'react';
import { finishedOf, isUnderWay } from './contract';
import { I18N, SESSION } from '../../services';
import { useRun, useService } from '../../workbench/kit';
import { Awaited } from '../../workbench/kit/Awaited';
import { showResults } from './actions';
import { BATCHES } from './batches';

const DIALOGS = {
  compose: lazy(() => import('./ComposeDialog')),
  import: lazy(() => import('./ImportDialog')),
  results: lazy(() => import('./ResultsDialog')),
};

/** The open dialog, and the progress of a batch that is under way, whoever started it. */
const UnderWay = observer(function UnderWay(): ReactNode {
  const { latest, view } = useService(BATCHES);
  const i18n = useService(I18N);
  const run = useRun();
  const batch = latest.data?.items.find(isUnderWay);
  const Dialog = view && DIALOGS[view.is];
  return (
    <>
      {batch && (
        <Button
          size="small"
          appearance="transparent"
          icon={<Spinner size="extra-tiny" aria-hidden />}
          onClick={() => run(showResults, { batch: batch.id })}
        >
          {i18n.t('batch.status', { done: i18n.number(finishedOf(batch)), total: i18n.number(batch.total) })}
        </Button>
      )}
      <Awaited>{Dialog && <Dialog />}</Awaited>
    </>
  );
});

export default observer(function Status(): ReactNode {
  return useService(SESSION).has('modelR') && <UnderWay />;
});
