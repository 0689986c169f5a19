import { observer } from 'mobx-react-lite';
import { useContext, useEffect, useRef, type ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { MESSAGES } from '../../services';
import { NAVIGATION, ServicesContext, useT, Waiting } from '../../workbench/kit';
import { finishConnecting } from './set-up-actions';
import { WIZARD } from './wizard';

/** Where Shopify sends the merchant after their approval. */
export default observer(function Callback(): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  // Shopify's code works once.
  const started = useRef(false);
  useEffect(() => {
    if (started.current) return;
    started.current = true;
    get(WIZARD).change({ step: 2 });
    void get(COMMANDS)
      .execute(finishConnecting, { callback: location.search })
      .catch(get(MESSAGES).showError)
      .then(() => get(NAVIGATION).go('/integration', { replace: true }));
  }, [get]);
  return <Waiting label={t('shopify.connecting')} />;
});
