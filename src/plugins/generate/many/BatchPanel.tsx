import { Spinner } from '@fluentui/react-components';
import { ArrowDownloadRegular, FolderRegular, TableImageRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { ChosenFile } from '../../../services';
import {
  Banner,
  CommandButton,
  Explained,
  ManualLink,
  Page,
  Row,
  useRun,
  useService,
  useT,
} from '../../../workbench/kit';
import { useDrop } from '../controls';
import shared from '../generate.module.css';
import { BATCH } from './batch';
import { chooseBatch, takeBatch, template } from './batch-actions';
import styles from './many.module.css';
import { ProductList } from './ProductList';
import { TableReading } from './TableReading';

export default observer(function BatchPanel(): ReactNode {
  const batch = useService(BATCH);
  const t = useT();
  const run = useRun();
  const { table, photos, items, reading, error } = batch.state;
  const compact = table !== undefined;
  const onFiles = (files: ChosenFile[]): void => {
    batch.chosen = files;
    run(takeBatch);
  };
  return (
    <div className={styles.target} {...useDrop(onFiles)}>
      <Page title={t('generate.batch')} about={t('generate.batchAbout')}>
        <div className={styles.zone} data-compact={compact}>
          <span className={shared.badge}>
            {reading ? <Spinner size="small" aria-label={t('common.loading')} /> : <TableImageRegular />}
          </span>
          <div>
            <h2>{table ? <bdi>{table.path}</bdi> : t(photos.size ? 'generate.needsTable' : 'generate.drop')}</h2>
            <p>{table || photos.size ? t('generate.photos', { count: photos.size }) : t('generate.columns')}</p>
          </div>
          <Row wrap justify="center">
            <CommandButton
              command={chooseBatch}
              label={t('upload.pick')}
              appearance={compact ? 'secondary' : 'primary'}
            />
            <CommandButton
              command={chooseBatch}
              args={{ folder: true }}
              label={t('upload.pickFolder')}
              icon={FolderRegular}
            />
          </Row>
        </div>
        <TableReading />
        {error && (
          <Banner intent="error">
            <Explained message={error} />
          </Banner>
        )}
        {items.length > 0 && <ProductList />}
        <Row wrap gap={['S', 'L']} justify="space-between">
          <CommandButton command={template} icon={ArrowDownloadRegular} />
          <ManualLink page="photos">{t('generate.guide')}</ManualLink>
        </Row>
      </Page>
    </div>
  );
});
