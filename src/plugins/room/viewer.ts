import {
  create,
  defineViewer,
  iconButton,
  importChunk,
  inLanguage,
  languageOf,
  setButton,
  unitsOf,
} from '../../viewer/kit';
import { TEXTS } from './locales/viewer';
import style from './viewer.css?inline';
import { showRoom } from './viewer-room';

type Chunk = typeof import('./viewer-chunk');

const ICON = 'M5 11V8a2 2 0 0 1 2-2h10a2 2 0 0 1 2 2v3M3 17v-4a2 2 0 0 1 4 0v1h10v-1a2 2 0 0 1 4 0v4ZM6 17v2M18 17v2';

/** A button that shows the product beside a sofa and a person. */
export default defineViewer({
  style,
  control(session) {
    const { element, frame, release, signal } = session.host;
    const caption = create('p', { className: 'room', ariaLive: 'polite', part: 'room-caption' });
    let pressed = false;
    let failed = false;
    let chunk: Chunk | undefined;
    let shown: { wall: boolean; remove(): void } | undefined;

    async function toggle(): Promise<void> {
      pressed = !pressed;
      failed = false;
      session.scene?.showAnnotation(null);
      session.update();
      if (!pressed || chunk) return;
      try {
        chunk = await importChunk<Chunk>('room');
      } catch {
        failed = pressed;
        pressed = false;
      }
      if (!signal.aborted) session.update();
    }

    function updateRoom(): void {
      const stage = session.scene?.stage;
      // A variant that a publish left out may still be placed as it was before.
      if (shown && (!pressed || shown.wall !== stage?.wall)) {
        shown.remove();
        shown = undefined;
      }
      if (!pressed || !chunk || !stage || shown) return;
      const sizes = release.variants.map(({ size }) => size);
      shown = { wall: stage.wall, remove: showRoom(stage, chunk.buildRoom(sizes, stage.wall)) };
    }

    const button = iconButton('room', () => void toggle());
    frame.element.append(caption);
    signal.addEventListener('abort', () => {
      shown?.remove();
      caption.remove();
    });
    return {
      element: button,
      place: 'tools',
      update(wants) {
        const language = languageOf(element);
        const t = inLanguage(TEXTS, language);
        const offered = wants('room') && session.loaded;
        pressed &&= offered;
        failed &&= offered;
        updateRoom();
        setButton(button, { icon: ICON, label: t('room'), shown: offered, pressed });
        const text = shown ? chunk!.captionOf(t('caption'), unitsOf(element), language) : failed ? t('failed') : '';
        // A screen reader would say it again at each change of size.
        if (caption.textContent !== text) caption.textContent = text;
      },
    };
  },
});
