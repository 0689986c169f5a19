import { Button } from '@fluentui/react-components';
import { OpenRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import { SHOPIFY_SCOPES, type Store } from './contract/shopify';
import { AccountCard, List, ServicesContext, Snippet, useT } from '../../workbench/kit';
import styles from './shopify.module.css';
import { storeSnippet } from './snippet';

export const InstallStep = observer(function InstallStep({ store: { offer } }: { store: Store }): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const how = offer.installUrl ? 'listed' : offer.oauth ? 'oauth' : 'custom';
  return (
    <AccountCard title={t('shopify.install.title')} about={t('shopify.install.about')}>
      <List as="ol" gap="XXL" className={styles.tasks}>
        <li>
          <h3>{t('shopify.install')}</h3>
          <p>{t(`shopify.install.${how}`)}</p>
          {how === 'custom' && <code dir="ltr">{SHOPIFY_SCOPES.join(', ')}</code>}
          {offer.installUrl && (
            <Button as="a" href={offer.installUrl} target="_blank" icon={<OpenRegular />}>
              {t('shopify.install.open')}
            </Button>
          )}
        </li>
        <li>
          <h3>{t('shopify.install.copy')}</h3>
          <p>{t('shopify.install.copy.text')}</p>
          <Snippet label={t('integration.snippet')} value={storeSnippet(get)} />
        </li>
        <li>
          <h3>{t('shopify.install.paste')}</h3>
          <p>{t('shopify.install.paste.text')}</p>
        </li>
      </List>
    </AccountCard>
  );
});
