import { SearchBox, Select } from '@fluentui/react-components';
import { SearchRegular, TagRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { PRODUCT_FILTERS, type ProductFilter } from '../../contracts/api/shopify';
import { ACTIONS, LINK_STATUSES, type Sync } from '../../contracts/shopify';
import { I18N } from '../../services';
import { AccountCard, CommandButton, Notice, useRun, useService, Waiting } from '../../workbench/kit';
import { ModelChooser } from './ModelChooser';
import { ProductRow } from './ProductRow';
import styles from './products.module.css';
import { show } from './sync-actions';
import { PAGE_SIZE, tally, WIZARD } from './wizard';

const RESULTS = [...ACTIONS, 'failed'] as const;
const COLUMNS = ['product', 'model', 'sync', 'credits', 'actions'];

const Table = observer(function Table(): ReactNode {
  const { products, query } = useService(WIZARD).state;
  const { t } = useService(I18N);
  if (!products) return <Waiting />;
  if (!products.total) return <Notice icon={SearchRegular} title={t('shopify.noMatch')} />;
  const { items, total } = products;
  const { offset } = query;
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
      <div className={styles.pages}>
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
      </div>
    </>
  );
});

export const Products = observer(function Products({ sync }: { sync: Sync }): ReactNode {
  const { query, linking } = useService(WIZARD).state;
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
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
      <div className={styles.tools}>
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
      </div>
      <Table />
      {linking && <ModelChooser product={linking} />}
    </AccountCard>
  );
});
