import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { DockView } from '../dock/DockView';
import styles from './frame.module.css';
import { SideMenu } from './SideMenu';
import { StatusBar } from './StatusBar';
import { Toolbar } from './Toolbar';

export default observer(function Frame(): ReactNode {
  return (
    <div className={styles.frame}>
      <Toolbar />
      <SideMenu />
      <DockView />
      <StatusBar />
    </div>
  );
});
