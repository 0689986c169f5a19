import { Dialog, DialogSurface } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, useEffect, useState, type ReactNode } from 'react';
import type { Fields } from '../../core';
import { PREFERENCES } from '../../services';
import { openPanel } from '../dock/commands';
import { ServicesContext, useRun, useService, useT } from '../kit';
import type { Argument } from '../kit/arguments';
import { commandEntry, type Entry } from './entries';
import styles from './palette.module.css';
import { Prompt } from './Prompt';
import { MAX_RECENT } from './results';
import { Search, SettingSearch } from './Search';
import { lacksArguments, PALETTE, recentEntries, requiredOf } from './state';

/** A chosen entry on its way to being run. Without `asking`, the user is choosing which setting to change. */
interface Step {
  entry: Entry;
  args: Fields;
  asking?: Argument;
}

function stepFor(entry: Entry, args: Fields): Step {
  const wanted = entry.argument ? [entry.argument] : requiredOf(entry.command);
  return { entry, args, asking: wanted.find(({ name }) => !(name in args)) };
}

const Steps = observer(function Steps(): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const palette = get(PALETTE);
  const preferences = get(PREFERENCES);
  const { asked } = palette;
  const [steps, setSteps] = useState(() => (asked ? [stepFor(commandEntry(get, asked.command), asked.args)] : []));
  const step = steps.at(-1);

  const advance = (entry: Entry, args: Fields): void => {
    const next = stepFor(entry, args);
    if (next.asking || lacksArguments(get, entry.command, args)) return setSteps([...steps, next]);
    if (entry.id)
      preferences.set(recentEntries, [...new Set([entry.id, ...preferences.get(recentEntries)])].slice(0, MAX_RECENT));
    palette.close();
    if (entry.panel) run(openPanel, { panel: entry.panel });
    run(entry.command, args);
  };
  const back = (): void => setSteps(steps.slice(0, -1));

  if (!step) return <Search onChoose={(entry) => advance(entry, entry.args ?? {})} />;
  const { entry, args, asking } = step;
  if (!asking) return <SettingSearch within={entry} onChoose={(setting) => advance(setting, args)} onBack={back} />;
  return (
    <Prompt
      key={steps.length}
      command={entry.command}
      argument={asking}
      args={args}
      onAnswer={(value) => advance(entry, { ...args, [asking.name]: value })}
      onBack={back}
    />
  );
});

export const Palette = observer(function Palette(): ReactNode {
  const palette = useService(PALETTE);
  const t = useT();
  const { isOpen } = palette;
  useEffect(() => {
    if (!isOpen) palette.restoreFocus();
  }, [palette, isOpen]);
  if (!isOpen) return null;
  return (
    <Dialog open surfaceMotion={null} onOpenChange={() => palette.close()}>
      <DialogSurface
        className={styles.surface}
        backdrop={{ className: styles.backdrop }}
        aria-label={t('palette.open')}
      >
        <Steps />
      </DialogSurface>
    </Dialog>
  );
});
