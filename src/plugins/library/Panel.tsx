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
import { useContext, useEffect, type ReactNode } from 'react';
import { RESTORE_DAYS } from '../../contracts/model';
import { COMMANDS } from '../../core';
import { I18N, PREFERENCES } from '../../services';
import {
  CommandButton,
  go,
  NAVIGATION,
  Notice,
  Page,
  Row,
  ServicesContext,
  useRun,
  useService,
  useT,
} from '../../workbench/kit';
import { clearFilters, more, refresh } from './actions';
import { ContributedButtons } from './ContributedButtons';
import { Controls } from './Controls';
import { Filters } from './Filters';
import { followLibrary } from './follow-library';
import { COUNT_LIMIT, LIBRARY } from './library';
import styles from './library.module.css';
import cardStyles from './model.module.css';
import { ModelCards } from './ModelCards';
import { ModelTable } from './ModelTable';
import { VIEW } from './preferences';
import { SelectionBar } from './SelectionBar';
import { useKeptFocus } from './use-kept-focus';
import { useListKeys } from './use-list-keys';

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
  const { listing, error } = useService(LIBRARY);
  const view = useService(PREFERENCES).get(VIEW);
  const onKeyDown = useListKeys();
  const t = useT();
  const onFocus = useKeptFocus(listing);
  const View = view === 'cards' ? ModelCards : ModelTable;
  const failed = error && (
    <Notice failed icon={ErrorCircleRegular} title={t('library.failed')} text={t(error)}>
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
      <View models={listing.models} />
      {failed || (listing.hasMore && <LoadMore shown={listing.models.length} />)}
      <SelectionBar />
    </div>
  );
});

export default observer(function Panel(): ReactNode {
  const get = useContext(ServicesContext);
  const { listing, count, error, narrowed, query } = useService(LIBRARY);
  const options = useService(COMMANDS).find('options.open');
  const i18n = useService(I18N);
  const { t } = i18n;
  useEffect(() => followLibrary(get), [get]);

  const capped = listing?.hasMore && (count ?? 0) > COUNT_LIMIT && (narrowed || query.deleted);
  const counted = capped
    ? t('library.overLimit', { limit: i18n.number(COUNT_LIMIT) })
    : count !== undefined && t('library.count', { count });
  return (
    <Page
      wide
      title={t(query.deleted ? 'library.bin.title' : 'library.title')}
      about={counted || (error ? undefined : t('common.loading'))}
      actions={
        <>
          <ContributedButtons place="library" />
          {options && <CommandButton command={options} label={t('library.settings')} icon={SettingsRegular} />}
          <UploadButton />
        </>
      }
    >
      <Controls />
      <Row gap="XL" align="stretch" className={styles.body}>
        <Filters />
        <div className={styles.results}>
          <Models />
        </div>
      </Row>
    </Page>
  );
});
