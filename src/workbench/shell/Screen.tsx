import { Button } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { useRouteError } from 'react-router';
import { toMessage } from '../../contracts/message';
import { PLUGINS } from '../../core';
import { SESSION } from '../../services';
import { NAVIGATION, PlainPage, useService, useT } from '../kit';
import { Contributed } from '../kit/Contributed';

// Lazy, so that the sign-in pages do not load the dock.
const Frame = lazy(() => import('./Frame'));

/** What the current route shows: a plain page, or the dock in its frame. */
export const Screen = observer(function Screen(): ReactNode {
  const plugins = useService(PLUGINS);
  const { user } = useService(SESSION);
  const t = useT();
  const route = useService(NAVIGATION).visit?.route;
  const title = route && t('page' in route ? route.title : `panel.${route.panel}`);
  useEffect(() => {
    if (title) document.title = `${title} · Plinth`;
  }, [title]);

  if (!route) return null;
  const page = 'page' in route ? route.page : !user?.companyId && route.visitorPage;
  if (page) return <Contributed key={route.path} plugin={plugins.ownerOf('routes', route)} load={page} fills />;
  return (
    <Suspense>
      <Frame />
    </Suspense>
  );
});

/** The last resort, for a fault in the workbench itself, such as a file that an upgrade has replaced. */
export const Crashed = observer(function Crashed(): ReactNode {
  const error = useRouteError();
  const t = useT();
  return (
    <PlainPage title={t('crashed.title')} about={t(toMessage(error))}>
      <Button as="a" href={location.href} appearance="primary" size="large">
        {t('crashed.reload')}
      </Button>
    </PlainPage>
  );
});
