import { playerOf, type Effect } from '../../stage';
import {
  create,
  defineViewer,
  iconButton,
  inLanguage,
  languageOf,
  setButton,
  type Control,
  type ReadSlice,
  type Session,
} from '../../viewer/kit';
import startAnimation from './effect';
import { TEXTS } from './locales/viewer';
import type { Animation } from './model';
import style from './viewer.css?inline';

const ICONS = { play: 'M8 5v14l11-7Z', pause: 'M8 5v14M16 5v14' };

/** As in the editor, but an animation goes on through a change of variant. */
const effect: Effect<Animation> = (stage) => {
  const updater = startAnimation(stage);
  const player = playerOf(stage);
  let before: { index: number | null; time: number; playing: boolean } | undefined;
  stage.addEventListener('leave', () => (before = { index: player.index, time: player.time, playing: player.playing }));
  return {
    ...updater,
    update(value) {
      void updater.update(value);
      if (!before || before.index === null || value.animationKey === 'none') return;
      player.select(before.index);
      player.time = before.time;
      if (before.playing && player.index !== null) player.play();
    },
  };
};

function control(session: Session, read: ReadSlice<Animation>): Control {
  const button = iconButton('play', () => session.scene?.[session.scene.playing ? 'pause' : 'play']());
  const list = create('select', { part: 'animations' });
  list.addEventListener('change', () => session.scene?.play(list.selectedIndex));
  return {
    element: create('div', { className: 'player' }, button, list),
    place: 'bar',
    update(wants) {
      const t = inLanguage(TEXTS, languageOf(session.host.element));
      const player = wants('animation') && read()?.animationKey !== 'none' ? session.scene?.player : undefined;
      const { clips = [], playing, index } = player ?? {};
      const action = playing ? 'pause' : 'play';
      setButton(button, { icon: ICONS[action], label: t(action), shown: clips.length > 0 });
      const names = clips.map(({ name }, at) => name || `${t('animation')} ${at + 1}`);
      if (String(names) !== String(Array.from(list.options, ({ textContent }) => textContent)))
        list.replaceChildren(...names.map((name) => create('option', {}, name)));
      Object.assign(list, { hidden: clips.length < 2, ariaLabel: t('animation'), selectedIndex: index ?? 0 });
    },
  };
}

export default defineViewer({ slice: 'animation', effect, control, style });
