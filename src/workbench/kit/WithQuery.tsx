import { ErrorCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Command } from '../../core';
import type { Query } from '../../services';
import { CommandButton } from './buttons';
import { Banner } from './forms';
import { useT } from './hooks';
import { Notice, Waiting } from './layout';
import styles from './layout.module.css';

interface Props<T> {
  query: Pick<Query<T>, 'data' | 'error'>;
  /** The title of the notice that it could not be fetched. */
  failed: string;
  retry: Command;
  children(data: T): ReactNode;
}

/** A spinner, a failure or the data. The data stays on screen when a later fetch fails. */
export const WithQuery = observer(function WithQuery<T>({ query, failed, retry, children }: Props<T>): ReactNode {
  const { data, error } = query;
  const t = useT();
  const button = <CommandButton command={retry} label={t('common.retry')} size={data ? 'small' : 'medium'} />;
  if (data === undefined)
    return error ? (
      <Notice failed icon={ErrorCircleRegular} title={failed} text={t(error)}>
        {button}
      </Notice>
    ) : (
      <Waiting label={t('common.loading')} />
    );
  return (
    <>
      {children(data)}
      {error && (
        <div className={styles.stale}>
          <Banner intent="error">
            {t(error)} {button}
          </Banner>
        </div>
      )}
    </>
  );
});
