import { ErrorCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Command } from '../../core';
import type { Fetched } from '../../services/fetched';
import { CommandButton } from './buttons';
import { Banner } from './forms';
import { useT } from './hooks';
import { Notice, Waiting } from './layout';

interface Props<T> {
  of: Fetched<T>;
  /** The title of the notice that it could not be fetched. */
  failed: string;
  retry: Command;
  children(value: T): ReactNode;
}

/** A spinner, a failure or the value. A value stays on screen when a later fetch fails. */
export const WithFetched = observer(function WithFetched<T>({ of, failed, retry, children }: Props<T>): ReactNode {
  const { value, failure } = of;
  const t = useT();
  const button = <CommandButton command={retry} label={t('common.retry')} size={value ? 'small' : 'medium'} />;
  if (value === undefined && !failure) return <Waiting label={t('common.loading')} />;
  if (value === undefined)
    return (
      <Notice failed icon={ErrorCircleRegular} title={failed} text={failure}>
        {button}
      </Notice>
    );
  return (
    <>
      {failure && (
        <Banner intent="error">
          {failure} {button}
        </Banner>
      )}
      {children(value)}
    </>
  );
});
