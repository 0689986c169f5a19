import { SearchBox, Select } from '@fluentui/react-components';
import { SearchRegular, TagRegular } from '@fluentui/react-icons';
import { reaction } from 'mobx';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { listStoreProducts, PRODUCT_FILTERS, type ProductFilter } from './contract/endpoints';
import { ACTIONS, LINK_STATUSES, type StoreProduct, type Sync } from './contract/shopify';
import { I18N, QUERIES } from '../../services';
import { AccountCard, CommandButton, Notice, Row, useRun, useService, WithQuery } from '../../workbench/kit';
import { ModelChooser } from './ModelChooser';
import { ProductRow } from './ProductRow';
import styles from './products.module.css';
import { reload } from './set-up-actions';
import { show } from './sync-actions';
import { PAGE_SIZE, tally, WIZARD } from './wizard';

const RESULTS = [...ACTIONS, 'failed'] as const;
const COLUMNS = ['product', 'model', 'sync', 'credits', 'actions'];

const Table = observer(function Table({ items, total }: { items: StoreProduct[]; total: number }): ReactNode {
  const wizard = useService(WIZARD);
  const run = useRun();
  const { t } = useService(I18N);
  const { offset } = wizard.state.query;
  const pastTheEnd = offset > 0 && !items.length;
  useEffect(() => void (pastTheEnd && run(show, { offset: 0 })), [pastTheEnd, run]);
  if (!total) return <Notice icon={SearchRegular} title={t('shopify.noMatch')} />;
  return (
    <>
      <table className={styles.table} aria-label={t('shopify.table')}>
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <th key={column} scope="col">
                <span>{t(`shopify.column.${column}`)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((product) => (
            <ProductRow key={product.id} product={product} />
          ))}
        </tbody>
      </table>
      <Row wrap className={styles.pages}>
        <span role="status">{t('shopify.range', { from: offset + 1, to: offset + items.length, total })}</span>
        {offset > 0 && (
          <CommandButton
            command={show}
            args={{ offset: Math.max(0, offset - PAGE_SIZE) }}
            label={t('shopify.previousPage')}
            size="small"
          />
        )}
        {offset + PAGE_SIZE < total && (
          <CommandButton
            command={show}
            args={{ offset: offset + PAGE_SIZE }}
            label={t('shopify.nextPage')}
            size="small"
          />
        )}
      </Row>
    </>
  );
});

export const Products = observer(function Products({ sync }: { sync: Sync }): ReactNode {
  const wizard = useService(WIZARD);
  const queries = useService(QUERIES);
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  const { store, products } = wizard;
  const { query, linking } = wizard.state;
  // The rows must agree with the sync's counts.
  useEffect(
    () =>
      reaction(
        () => store.data?.sync,
        () => void queries.invalidate(listStoreProducts),
      ),
    [store, queries],
  );
  if (!sync.groups.length) {
    const empty = sync.state === 'done' || sync.state === 'previewed' ? 'shopify.emptyStore' : 'shopify.notRead';
    return (
      <AccountCard>
        <Notice icon={TagRegular} title={t(empty)} text={t(`${empty}.text`)} />
      </AccountCard>
    );
  }
  const countOf = (result: (typeof RESULTS)[number]): number =>
    tally(sync, ({ action, state }) => (state === 'failed' ? state : action) === result).count;
  const byStatus = LINK_STATUSES.some((status) => status === query.filter);
  return (
    <AccountCard>
      <div className={styles.results} role="group" aria-label={t('shopify.results')}>
        {RESULTS.map((result) => (
          <button
            key={result}
            type="button"
            aria-pressed={query.filter === result}
            data-alarming={result === 'failed' && countOf(result) > 0}
            onClick={() => run(show, { filter: query.filter === result ? 'all' : result })}
          >
            <strong>{i18n.number(countOf(result))}</strong> {t(`shopify.result.${result}`)}
          </button>
        ))}
      </div>
      <Row wrap className={styles.tools}>
        <SearchBox
          aria-label={t('shopify.search')}
          placeholder={t('shopify.search')}
          maxLength={200}
          value={query.search}
          onChange={(_, { value }) => run(show, { search: value })}
        />
        <Select
          aria-label={t('shopify.statusFilter')}
          value={byStatus ? query.filter : PRODUCT_FILTERS[0]}
          onChange={(_, { value }) => run(show, { filter: value as ProductFilter })}
        >
          {[PRODUCT_FILTERS[0], ...LINK_STATUSES].map((status) => (
            <option key={status} value={status}>
              {t(`shopify.status.${status}`)}
            </option>
          ))}
        </Select>
      </Row>
      {/* When both fail, as in an outage, the page's own banner is enough. */}
      <WithQuery
        query={{ data: products.data, error: store.error ? undefined : products.error }}
        failed={t('shopify.notLoaded')}
        retry={reload}
      >
        {(page) => <Table {...page} />}
      </WithQuery>
      {linking && <ModelChooser product={linking} />}
    </AccountCard>
  );
});
