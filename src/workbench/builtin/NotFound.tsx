import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, go, PlainPage, useT } from '../kit';

export default observer(function NotFound(): ReactNode {
  const t = useT();
  return (
    <PlainPage title={t('notFound.title')} about={t('notFound.about')}>
      <CommandButton command={go} args={{ path: '/' }} label={t('notFound.home')} appearance="primary" size="large" />
    </PlainPage>
  );
});
