import { NavigationRegular, SearchRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { KEYMAP, PLUGINS } from '../../core';
import { toggleMenu } from '../builtin/side-menu';
import {
  byOrder,
  CommandButton,
  go,
  HOME,
  Keycaps,
  NARROW,
  NAVIGATION,
  PORTAL,
  Row,
  useLink,
  useMedia,
  useRun,
  useService,
  useT,
} from '../kit';
import { openPalette } from '../palette/state';
import { Widgets } from '../kit/Contributed';
import styles from './frame.module.css';
import { AccountMenu, PanelsMenu } from './menus';
import { NotificationsButton } from '../notifications/NotificationsButton';

const Actions = observer(function Actions(): ReactNode {
  const plugins = useService(PLUGINS);
  const { arrangement, places } = useService(NAVIGATION);
  const t = useT();
  const narrow = useMedia(NARROW);
  const buttons = plugins
    .all('buttons')
    .filter((button) => button.place === 'toolbar' && (button.arrangement ?? arrangement) === arrangement);
  // The logo is the way home.
  const shortcuts =
    arrangement === PORTAL ? places.filter(({ unlisted, group, path }) => !unlisted && !group && path !== HOME) : [];
  return (
    <>
      {shortcuts.map(({ title, path, icon }) => (
        <CommandButton
          key={title}
          command={go}
          args={{ path }}
          label={t(title)}
          icon={icon}
          iconOnly
          appearance="subtle"
        />
      ))}
      {buttons.toSorted(byOrder).map(({ command, args, icon, look }) => (
        <CommandButton
          key={command.id}
          command={command}
          args={args}
          icon={icon}
          iconOnly={!look || narrow}
          className={look && !narrow ? styles.labelled : undefined}
          appearance={look === 'primary' ? 'primary' : look && !narrow ? 'secondary' : 'subtle'}
        />
      ))}
    </>
  );
});

export const Toolbar = observer(function Toolbar(): ReactNode {
  const t = useT();
  const run = useRun();
  const link = useLink();
  const narrow = useMedia(NARROW);
  const keys = useService(KEYMAP).keycaps(openPalette);
  return (
    <header className={styles.toolbar}>
      <Row gap="M" className={styles.start}>
        <CommandButton command={toggleMenu} icon={NavigationRegular} iconOnly appearance="subtle" />
        <a className={styles.brand} aria-label="Plinth" {...link(HOME)}>
          <img src="/icon.svg" width={26} height={26} alt="" />
          <span>Plinth</span>
        </a>
        {!narrow && <Widgets place="title" />}
      </Row>
      <button type="button" className={styles.search} onClick={() => run(openPalette)}>
        <SearchRegular />
        <b className={styles.spoken}>{t('palette.open')}</b>
        <span>{t('palette.placeholder')}</span>
        {keys && <Keycaps keys={keys} />}
      </button>
      <Row gap="XS" justify="end" className={styles.end}>
        <Actions />
        <PanelsMenu />
        {!narrow && <NotificationsButton />}
        <AccountMenu />
      </Row>
    </header>
  );
});
