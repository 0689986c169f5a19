import { Button, Spinner, Switch, ToggleButton } from '@fluentui/react-components';
import { ArrowSortRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useMemo, useRef, useState, type PointerEvent, type ReactNode } from 'react';
import type { Resolve } from '../../../core';
import { computed, compareShallow } from 'mobx';
import { CommandButton, List, Row, useDerived, useRun, useService, useT } from '../../../workbench/kit';
import { isFreeToChange } from '../contract/generation';
import { Cost } from '../controls';
import { ORDERS } from '../orders';
import { BATCH } from './batch';
import { cancelBatch, setBatch, startBatch } from './batch-actions';
import { GROUPS, type Group, type Item } from './item';
import styles from './many.module.css';
import { ProductRow } from './ProductRow';
import { publishRows, readyDrafts } from './row-actions';

const PAGE_SIZE = 30;

interface TallyProps {
  filter?: Group;
  onFilter(group?: Group): void;
}

const Tally = observer(function Tally({ filter, onFilter }: TallyProps): ReactNode {
  const { state, reviewer } = useService(BATCH);
  const t = useT();
  const counts = new Map<Group, number>();
  for (const { group } of state.items) counts.set(group, (counts.get(group) ?? 0) + 1);
  const unseen = state.items.filter((item) => item.isWaiting && !item.reviewed).length;
  return (
    <Row wrap gap="XS" role="status">
      {GROUPS.filter((group) => counts.has(group) || group === filter).map((group) => (
        <ToggleButton
          key={group}
          size="small"
          shape="circular"
          data-group={group}
          checked={group === filter}
          onClick={() => onFilter(group === filter ? undefined : group)}
        >
          {t(`generate.tally.${group}`, { number: counts.get(group) ?? 0 })}
        </ToggleButton>
      ))}
      {unseen > 0 && !state.running && (
        <Row gap="SNudge" className={styles.quiet}>
          {reviewer.isBusy && <Spinner size="extra-tiny" aria-hidden />}
          {t('generate.tally.unseen', { number: unseen })}
        </Row>
      )}
    </Row>
  );
});

const countDrafts = (get: Resolve): number => readyDrafts(get).length;

const Footer = observer(function Footer(): ReactNode {
  const { state, waiting } = useService(BATCH);
  const offer = useService(ORDERS).offer.data;
  const t = useT();
  const run = useRun();
  const running = state.running !== undefined;
  const priceOf = ({ target, library }: Item): number =>
    library && isFreeToChange(target!.recipe.kind) ? 0 : (offer?.prices[target!.recipe.kind] ?? 0);
  const credits = waiting.reduce((sum, item) => sum + priceOf(item), 0);
  const drafts = useDerived(countDrafts);
  const updates = waiting.filter(({ library }) => library).length;
  const made = waiting.length - updates;
  const held = state.publish ? waiting.filter(({ needsLook }) => needsLook).length : 0;
  return (
    <Row as="footer" wrap justify="end" className={styles.footer}>
      <Switch
        label={t('generate.field.publish')}
        checked={state.publish}
        disabled={running}
        onChange={(_, { checked }) => run(setBatch, { publish: checked })}
      />
      {held > 0 && <span className={styles.quiet}>{t('generate.unchecked', { number: held })}</span>}
      <Cost credits={waiting.length ? credits : undefined} />
      <CommandButton command={cancelBatch} label={t(running ? 'generate.stop' : 'upload.clear')} />
      {drafts > 0 && !waiting.length && (
        <CommandButton
          command={publishRows}
          label={t('generate.publishRows.short', { number: drafts })}
          appearance="primary"
        />
      )}
      {waiting.length > 0 && (
        <Button
          appearance="primary"
          disabledFocusable={running || state.reading !== undefined}
          onClick={() => run(startBatch, {})}
        >
          {made && updates
            ? t('generate.startBoth', { made, updates })
            : t(made ? 'generate.start' : 'generate.startUpdates', { count: waiting.length })}
        </Button>
      )}
    </Row>
  );
});

export const ProductList = observer(function ProductList(): ReactNode {
  const batch = useService(BATCH);
  const t = useT();
  const section = useRef<HTMLElement>(null);
  const [filter, setFilter] = useState<Group>();
  const [wantedPage, setPage] = useState(0);
  const [open, setOpen] = useState<Item>();
  const { items } = batch.state;
  const sorted = useMemo(
    () =>
      computed(() => items.filter(({ group }) => !filter || group === filter).toSorted((a, b) => a.rank - b.rank), {
        equals: compareShallow,
      }),
    [items, filter],
  ).get();

  // Results arrive one by one. Rows keep their places while the user is among them.
  const [held, setHeld] = useState<{ of: Item[]; order: Item[] }>();
  const order = held && compareShallow(held.of, items) ? held.order : sorted;
  const hold = (): void => void (order === held?.order || setHeld({ of: items, order }));
  const release = ({ pointerType, currentTarget }: PointerEvent): void => {
    if (pointerType === 'mouse' && !open && !currentTarget.querySelector(':focus-visible')) setHeld(undefined);
  };
  const show = (page: number, group: Group | undefined): void => {
    setHeld(undefined);
    setOpen(undefined);
    setFilter(group);
    setPage(page);
    if (page !== wantedPage) section.current?.scrollIntoView();
  };

  const pages = Math.max(1, Math.ceil(order.length / PAGE_SIZE));
  const page = Math.min(wantedPage, pages - 1);
  const shown = order.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  return (
    <section ref={section} className={styles.products} aria-label={t('generate.products')} onPointerLeave={release}>
      <Row as="header" gap={['S', 'L']} justify="space-between">
        <Tally filter={filter} onFilter={(group) => show(0, group)} />
        <Button
          size="small"
          appearance="subtle"
          icon={<ArrowSortRegular />}
          className={styles.sort}
          aria-label={t('generate.sort')}
          data-needed={!compareShallow(order, sorted)}
          onClick={() => show(0, filter)}
        >
          <span>{t('generate.sort')}</span>
        </Button>
      </Row>
      <List gap="None" onPointerMove={hold} onPointerDown={hold} onFocus={hold}>
        {shown.map((item) => (
          <ProductRow key={item.state.product.key} item={item} open={item === open} onOpen={setOpen} />
        ))}
      </List>
      {pages > 1 && (
        <Row as="nav" justify="center" gap="M" className={styles.pages} aria-label={t('generate.pages')}>
          <Button size="small" disabledFocusable={page === 0} onClick={() => show(page - 1, filter)}>
            {t('generate.previous')}
          </Button>
          {t('generate.page', { page: page + 1, pages })}
          <Button size="small" disabledFocusable={page === pages - 1} onClick={() => show(page + 1, filter)}>
            {t('generate.next')}
          </Button>
        </Row>
      )}
      <Footer />
    </section>
  );
});
