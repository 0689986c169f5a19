import { Spinner } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { SESSION } from '../../services';
import { PlainPage, useRun, useService, useT } from '../../workbench/kit';
import { finishProviderSignIn } from './provider-actions';

export default observer(function Callback(): ReactNode {
  const run = useRun();
  const t = useT();
  const { question } = useService(SESSION).pool.codePrompt;
  useEffect(() => run(finishProviderSignIn, { query: location.search }), [run]);
  return (
    <PlainPage title={t('auth.callback')}>
      {!question && <Spinner size="small" label={t('auth.callback.about')} />}
    </PlainPage>
  );
});
