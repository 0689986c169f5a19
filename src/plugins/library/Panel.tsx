import { Skeleton, SkeletonItem } from '@fluentui/react-components';
import {
  ArrowUploadRegular,
  CubeRegular,
  DeleteRegular,
  ErrorCircleRegular,
  SearchRegular,
  SettingsRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { RESTORE_DAYS } from '../../contracts/model';
import { COMMANDS } from '../../core';
import { I18N, MESSAGES, OPEN_MODEL, PREFERENCES } from '../../services';
import { CommandButton, go, NAVIGATION, Notice, Page, useRun, useService, useT } from '../../workbench/kit';
import { clearFilters, more, refresh } from './actions';
import { ContributedButtons } from './ContributedButtons';
import { Controls } from './Controls';
import { Filters } from './Filters';
import { COUNT_LIMIT, isBusy, LIBRARY } from './library';
import styles from './library.module.css';
import cardStyles from './model.module.css';
import { ModelCards } from './ModelCards';
import { ModelTable } from './ModelTable';
import { VIEW } from './preferences';
import { SelectionBar } from './SelectionBar';
import { useKeptFocus } from './use-kept-focus';
import { useListKeys } from './use-list-keys';

const POLL_MS = { busy: 1000, idle: 5000 };
/** With this many models or fewer, the next page loads without scrolling. */
const SHORT_LIST = 10;
const UPLOAD_PATH = '/uploadPage';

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

/** Asks for the next page when it scrolls into view. */
function LoadMore({ shown }: { shown: number }): ReactNode {
  const run = useRun();
  useEffect(() => void (shown <= SHORT_LIST && run(more)), [run, shown]);
  const watch = (element: HTMLElement | null): (() => void) => {
    const visibility = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && run(more));
    if (element) visibility.observe(element);
    return () => visibility.disconnect();
  };
  return <div ref={watch} className={styles.more} />;
}

const Empty = observer(function Empty(): ReactNode {
  const { narrowed, query } = useService(LIBRARY);
  const t = useT();
  if (narrowed)
    return (
      <Notice icon={SearchRegular} title={t('library.nothing')} text={t('library.nothing.about')}>
        <CommandButton command={clearFilters} />
      </Notice>
    );
  if (query.deleted)
    return (
      <Notice
        icon={DeleteRegular}
        title={t('library.bin.empty')}
        text={t('library.bin.about', { days: RESTORE_DAYS })}
      />
    );
  return (
    <Notice icon={CubeRegular} title={t('library.empty')} text={t('library.empty.about')}>
      <UploadButton />
    </Notice>
  );
});

const Models = observer(function Models(): ReactNode {
  const { listing, failure } = useService(LIBRARY);
  const view = useService(PREFERENCES).get(VIEW);
  const onKeyDown = useListKeys();
  const t = useT();
  const onFocus = useKeptFocus(listing);
  const List = view === 'cards' ? ModelCards : ModelTable;
  const failed = failure && (
    <Notice failed icon={ErrorCircleRegular} title={t('library.failed')} text={failure}>
      <CommandButton command={refresh} label={t('common.retry')} />
    </Notice>
  );
  if (!listing?.models.length)
    return (
      failed ||
      (listing ? (
        <Empty />
      ) : (
        <Skeleton className={cardStyles.grid} aria-label={t('common.loading')}>
          {[0, 1, 2, 3].map((key) => (
            <SkeletonItem key={key} className={styles.skeleton} />
          ))}
        </Skeleton>
      ))
    );
  return (
    <div data-model-list onKeyDown={onKeyDown} onFocus={onFocus}>
      <List models={listing.models} />
      {failed || (listing.lastIndexKey && <LoadMore shown={listing.models.length} />)}
      <SelectionBar />
    </div>
  );
});

/** Keeps the cards' jobs current while the page can be seen. */
function useJobWatch(): void {
  const library = useService(LIBRARY);
  const messages = useService(MESSAGES);
  const t = useT();
  const busy = library.listing?.models.some(isBusy);
  useEffect(() => {
    const look = async (): Promise<void> => {
      // A look that fails is followed by another in a moment.
      const refused = document.hidden ? [] : await library.watchJobs().catch(() => []);
      for (const upload of refused) messages.show('error', t('library.refused', upload));
    };
    const timer = setInterval(() => void look(), busy ? POLL_MS.busy : POLL_MS.idle);
    return () => clearInterval(timer);
  }, [library, messages, t, busy]);
}

export default observer(function Panel(): ReactNode {
  const { listing, failure, narrowed, query } = useService(LIBRARY);
  const { visit } = useService(NAVIGATION);
  const { record } = useService(OPEN_MODEL);
  const options = useService(COMMANDS).find('options.open');
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  useEffect(() => run(refresh), [run, visit, record]);
  useJobWatch();

  const capped = listing?.lastIndexKey && listing.count > COUNT_LIMIT && (narrowed || query.deleted);
  const count = capped
    ? t('library.overLimit', { limit: i18n.number(COUNT_LIMIT) })
    : listing && t('library.count', { count: listing.count });
  return (
    <Page
      wide
      title={t(query.deleted ? 'library.bin.title' : 'library.title')}
      about={count ?? (failure ? undefined : t('common.loading'))}
      actions={
        <>
          <ContributedButtons place="library" />
          {options && <CommandButton command={options} label={t('library.settings')} icon={SettingsRegular} />}
          <UploadButton />
        </>
      }
    >
      <Controls />
      <div className={styles.body}>
        <Filters />
        <div className={styles.results}>
          <Models />
        </div>
      </div>
    </Page>
  );
});
