import { SearchBox } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import type { StoreProduct } from './contract/shopify';
import { CommandButton, StatusBadge, useRun, useT, Waiting } from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { usePublishedModels } from '../../workbench/kit/use-published-models';
import styles from './products.module.css';
import { closeChooser, link } from './sync-actions';

export const ModelChooser = observer(function ModelChooser({
  product,
}: {
  product: Pick<StoreProduct, 'id' | 'title'>;
}): ReactNode {
  const run = useRun();
  const t = useT();
  const [search, setSearch] = useState('');
  const models = usePublishedModels(search, { drafts: true });
  return (
    <Modal
      title={t('shopify.chooser', { title: product.title })}
      onClose={() => run(closeChooser)}
      actions={<CommandButton command={closeChooser} label={t('common.cancel')} />}
    >
      <SearchBox
        className={styles.search}
        aria-label={t('shopify.chooser.search')}
        placeholder={t('shopify.chooser.search')}
        maxLength={200}
        value={search}
        onChange={(_, { value }) => setSearch(value)}
      />
      <div className={styles.models}>
        {!models && <Waiting label={t('common.loading')} />}
        {models?.length === 0 && <p>{t('shopify.chooser.none')}</p>}
        {models?.map(({ id, name, status, thumbnailUrl }) => (
          <button key={id} type="button" onClick={() => run(link, { product: product.id, model: id })}>
            {thumbnailUrl ? <img src={thumbnailUrl} alt="" loading="lazy" /> : <i />}
            <bdi>{name}</bdi>
            <StatusBadge status={status} />
          </button>
        ))}
      </div>
    </Modal>
  );
});
