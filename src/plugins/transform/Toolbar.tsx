import { ToggleButton, Tooltip } from '@fluentui/react-components';
import {
  ArrowMoveRegular,
  ArrowRotateClockwiseRegular,
  GridRegular,
  AccessibilityRegular,
  ResizeRegular,
  RulerRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS, KEYMAP, type Command } from '../../core';
import { Keycaps, Stack, useRun, useService, useT, type Icon } from '../../workbench/kit';
import { toggles, gizmos } from './actions';
import { TOOLS } from './tools';
import styles from './transform.module.css';

const Toggle = observer(function Toggle({
  command,
  icon: Picture,
  on,
}: {
  command: Command;
  icon: Icon;
  on: boolean;
}): ReactNode {
  const run = useRun();
  const title = useT()(command.id);
  const keys = useService(KEYMAP).keycaps(command);
  const reason = useService(COMMANDS).whyNot(command);
  return (
    <Tooltip
      content={
        <>
          {title} {keys && <Keycaps keys={keys} />}
        </>
      }
      relationship="inaccessible"
      positioning="after"
    >
      <ToggleButton
        appearance={on ? 'primary' : 'subtle'}
        icon={<Picture />}
        aria-label={title}
        checked={on}
        disabledFocusable={reason !== undefined}
        onClick={() => run(command)}
      />
    </Tooltip>
  );
});

export default observer(function Toolbar(): ReactNode {
  const { gizmo, grid, dimensions, figure } = useService(TOOLS);
  const t = useT();
  return (
    <Stack
      gap="XXS"
      className={styles.toolbar}
      role="toolbar"
      aria-orientation="vertical"
      aria-label={t('panel.transform')}
    >
      <Toggle command={gizmos.move} icon={ArrowMoveRegular} on={gizmo === 'move'} />
      <Toggle command={gizmos.rotate} icon={ArrowRotateClockwiseRegular} on={gizmo === 'rotate'} />
      <Toggle command={gizmos.scale} icon={ResizeRegular} on={gizmo === 'scale'} />
      <hr />
      <Toggle command={toggles.grid} icon={GridRegular} on={grid} />
      <Toggle command={toggles.dimensions} icon={RulerRegular} on={dimensions} />
      <Toggle command={toggles.figure} icon={AccessibilityRegular} on={figure} />
    </Stack>
  );
});
