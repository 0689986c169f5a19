import { Avatar, OverlayDrawer, Tooltip } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactElement, ReactNode } from 'react';
import { PLUGINS } from '../../core';
import { SESSION } from '../../services';
import { SIDE_MENU, toggleMenu } from '../builtin/side-menu';
import { byOrder, NARROW, NAVIGATION, useLink, useMedia, useRun, useService, useT } from '../kit';
import styles from './side-menu.module.css';

const Entries = observer(function Entries({ folded }: { folded: boolean }): ReactNode {
  const [{ places, visit }, { user }, plugins] = [useService(NAVIGATION), useService(SESSION), useService(PLUGINS)];
  const [t, link, run] = [useT(), useLink(), useRun()];
  const buttons = plugins.all('buttons').filter(({ place }) => place === 'side');
  const labelled = (key: string, entry: ReactElement): ReactNode => (
    <Tooltip key={key} content={t(key)} relationship="label" positioning="after" visible={folded ? undefined : false}>
      {entry}
    </Tooltip>
  );
  const section = (path: string): string | undefined => path.split('/')[1];
  return (
    <nav className={styles.menu} data-folded={folded} aria-label={t('menu.main')}>
      <div className={styles.user}>
        <Avatar name={user?.displayName} size={32} color="brand" aria-hidden />
        <div>
          <strong>
            <bdi>{user?.displayName}</bdi>
          </strong>
          <span>
            <bdi>{user?.email}</bdi>
          </span>
        </div>
      </div>
      {places
        .filter(({ unlisted }) => !unlisted)
        .map(({ title, path, icon: Icon }) =>
          labelled(
            title,
            <a
              className={styles.entry}
              aria-current={visit && section(visit.pathname) === section(path) ? 'page' : undefined}
              {...link(path)}
            >
              <Icon />
              <span>{t(title)}</span>
            </a>,
          ),
        )}
      <div className={styles.gap} />
      {buttons.toSorted(byOrder).map(({ command, args, icon: Icon }) =>
        labelled(
          command.id,
          <button type="button" className={styles.entry} onClick={() => run(command, args)}>
            <Icon />
            <span>{t(command.id)}</span>
          </button>,
        ),
      )}
    </nav>
  );
});

export const SideMenu = observer(function SideMenu(): ReactNode {
  const [menu, run, t] = [useService(SIDE_MENU), useRun(), useT()];
  if (!useMedia(NARROW)) return <Entries folded={menu.folded} />;
  return (
    <OverlayDrawer
      className={styles.drawer}
      aria-label={t('menu.main')}
      open={menu.drawerOpen}
      onOpenChange={() => run(toggleMenu)}
    >
      <Entries folded={false} />
    </OverlayDrawer>
  );
});
