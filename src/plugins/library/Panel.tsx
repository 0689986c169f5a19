import { Input, Select, Skeleton, SkeletonItem } from '@fluentui/react-components';
import { ArrowUploadRegular, CubeRegular, ErrorCircleRegular, SearchRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { OPEN_MODEL } from '../../services';
import { CommandButton, go, NAVIGATION, Notice, Page, useRun, useService, useT } from '../../workbench/kit';
import { more, refresh, search, sort } from './actions';
import { LIBRARY, type Query } from './library';
import styles from './library.module.css';
import { ModelCard } from './ModelCard';

const SEARCH_DELAY_MS = 1500;
const PENDING_POLL_MS = 2000;
const UPLOAD_PATH = '/uploadPage';

const Filters = observer(function Filters(): ReactNode {
  const [{ query }, run, t] = [useService(LIBRARY), useRun(), useT()];
  const [typed, setTyped] = useState<string>();
  const apply = useRef(() => {});
  apply.current = () => {
    if (typed !== undefined) run(search, { text: typed });
    setTyped(undefined);
  };
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => apply.current(), SEARCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <>
      <Input
        type="search"
        className={styles.search}
        contentBefore={<SearchRegular />}
        placeholder={t('library.search')}
        aria-label={t('library.search')}
        value={typed ?? query.searchString}
        onChange={(_, { value }) => setTyped(value)}
        onKeyDown={({ key }) => key === 'Enter' && apply.current()}
      />
      <Select
        aria-label={t('library.sort')}
        value={query.sortBy}
        onChange={(_, { value }) => run(sort, { sortBy: value as Query['sortBy'] })}
      >
        {sort.args.shape.sortBy.options.map((option) => (
          <option key={option} value={option}>
            {t(`library.field.sortBy.${option}`)}
          </option>
        ))}
      </Select>
    </>
  );
});

const UploadButton = observer(function UploadButton(): ReactNode {
  const t = useT();
  return (
    useService(NAVIGATION).canGo(UPLOAD_PATH) && (
      <CommandButton
        command={go}
        args={{ path: UPLOAD_PATH }}
        label={t('library.upload')}
        icon={ArrowUploadRegular}
        appearance="primary"
      />
    )
  );
});

/** Asks for the next page when it scrolls into view, which is at once while the list is short. */
function LoadMore(): ReactNode {
  const run = useRun();
  const watch = (element: HTMLElement | null): (() => void) => {
    const visibility = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && run(more));
    if (element) visibility.observe(element);
    return () => visibility.disconnect();
  };
  return <div ref={watch} className={styles.more} />;
}

const Models = observer(function Models(): ReactNode {
  const [{ listing, failure, query }, t] = [useService(LIBRARY), useT()];
  if (failure)
    return (
      <Notice failed icon={ErrorCircleRegular} title={t('library.failed')} text={failure}>
        <CommandButton command={refresh} label={t('common.retry')} />
      </Notice>
    );
  if (!listing)
    return (
      <Skeleton className={styles.grid} aria-label={t('common.loading')}>
        {[0, 1, 2, 3].map((key) => (
          <SkeletonItem key={key} className={styles.skeleton} />
        ))}
      </Skeleton>
    );
  if (!listing.models.length && query.searchString)
    return <Notice icon={SearchRegular} title={t('library.nothing')} text={t('library.nothing.about')} />;
  if (!listing.models.length)
    return (
      <Notice icon={CubeRegular} title={t('library.empty')} text={t('library.empty.about')}>
        <UploadButton />
      </Notice>
    );
  return (
    <div>
      <ul className={styles.grid}>
        {listing.models.map((model) => (
          <ModelCard key={model.id} model={model} />
        ))}
      </ul>
      {listing.lastIndexKey && <LoadMore />}
    </div>
  );
});

export default observer(function Panel(): ReactNode {
  const [{ listing }, { visit }, { record }] = [useService(LIBRARY), useService(NAVIGATION), useService(OPEN_MODEL)];
  const [run, t] = [useRun(), useT()];
  useEffect(() => run(refresh), [run, visit, record]);
  useEffect(() => {
    const timer = listing?.models.some(({ status }) => status === 'PENDING')
      ? setTimeout(() => run(refresh), PENDING_POLL_MS)
      : undefined;
    return () => clearTimeout(timer);
  }, [run, listing]);
  return (
    <Page
      wide
      title={t('library.title')}
      about={listing ? t('library.count', { count: listing.count }) : t('common.loading')}
      actions={
        <>
          <Filters />
          <UploadButton />
        </>
      }
    >
      <Models />
    </Page>
  );
});
