import { Slider } from '@fluentui/react-components';
import { PauseFilled, PlayFilled, StopFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useCallback, useContext, useSyncExternalStore, type ReactNode } from 'react';
import { I18N } from '../../services';
import type { Player } from '../../stage';
import { CommandButton, List, ServicesContext, useRun, useService, useT } from '../../workbench/kit';
import { clipChoices, pause, play, seek, stop, toggle } from './actions';
import styles from './animations.module.css';

const SECONDS = {
  style: 'unit',
  unit: 'second',
  unitDisplay: 'narrow',
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
} as const;
const SCRUB_STEPS = 100;

function usePlayer<K extends keyof Player>(player: Player, field: K): Player[K] {
  const subscribe = useCallback(
    (changed: () => void) => {
      const types = ['change', 'pose'] as const;
      for (const type of types) player.addEventListener(type, changed);
      return () => types.forEach((type) => player.removeEventListener(type, changed));
    },
    [player],
  );
  return useSyncExternalStore(subscribe, () => player[field]);
}

/** A separate component, so that nothing else renders again on each frame. */
const Scrubber = observer(function Scrubber({ player }: { player: Player }): ReactNode {
  const time = usePlayer(player, 'time');
  const i18n = useService(I18N);
  const run = useRun();
  const { seconds } = player.clips[usePlayer(player, 'index') ?? 0] ?? { seconds: 0 };
  const text = i18n.number(time, SECONDS);
  return (
    <>
      <Slider
        size="small"
        aria-label={i18n.t('animations.field.seconds')}
        aria-valuetext={text}
        max={SCRUB_STEPS}
        value={seconds && Math.round((time / seconds) * SCRUB_STEPS)}
        onChange={(_, { value }) => run(seek, { seconds: (value / SCRUB_STEPS) * seconds })}
      />
      <span className={styles.time}>{text}</span>
    </>
  );
});

/** Lists the model's animations, with playback controls. Playback does not change the document. */
export const Transport = observer(function Transport({ player }: { player: Player }): ReactNode {
  const index = usePlayer(player, 'index');
  const playing = usePlayer(player, 'playing');
  const get = useContext(ServicesContext);
  const i18n = useService(I18N);
  const t = useT();
  const run = useRun();
  return (
    <>
      <List gap="None" className={styles.clips} aria-label={t('panel.animations')}>
        {clipChoices(get).map(({ value, label, seconds }) => {
          const active = playing && value === index;
          return (
            <li key={value} data-current={value === index}>
              <button
                type="button"
                aria-pressed={active}
                onClick={() => (active ? run(pause) : run(play, { animation: value }))}
              >
                {active ? <PauseFilled /> : <PlayFilled />}
                <bdi>{label}</bdi>
                <span className={styles.time}>{i18n.number(seconds, SECONDS)}</span>
              </button>
            </li>
          );
        })}
      </List>
      <div className={styles.transport}>
        <CommandButton command={toggle} icon={playing ? PauseFilled : PlayFilled} iconOnly size="small" />
        <CommandButton command={stop} icon={StopFilled} iconOnly size="small" />
        <Scrubber player={player} />
      </div>
    </>
  );
});
