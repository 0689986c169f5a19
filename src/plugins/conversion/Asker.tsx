import { observer } from 'mobx-react-lite';
import { lazy, Suspense, type ReactNode } from 'react';
import { OPEN_MODEL } from '../../services';
import { useService } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { QUESTION } from './question';

const SizeQuestion = lazy(() => import('./SizeQuestion'));

/** Most files state their unit, so the question's code loads only when there is one. */
export default observer(function Asker(): ReactNode {
  const { reason } = useService(QUESTION);
  const { source } = useService(OPEN_MODEL);
  const { stage } = useService(VIEWPORT);
  if (!reason || !source || !stage) return null;
  return (
    <Suspense>
      <SizeQuestion key={source.file} reason={reason} source={source} />
    </Suspense>
  );
});
