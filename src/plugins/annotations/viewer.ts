import { defineViewer, iconButton, inLanguage, languageOf, setButton } from '../../viewer/kit';
import effect from './effect';
import { TEXTS } from './locales/viewer';

const ICON = 'M4 5h16v11h-8l-4 4v-4H4ZM8 9h8M8 12h5';

export default defineViewer({
  slice: 'annotations',
  effect,
  control(session) {
    let pressed = true;
    const element = iconButton('annotations', () => {
      pressed = !pressed;
      session.scene?.showAnnotation(null);
      session.update();
    });
    return {
      element,
      place: 'tools',
      update(wants) {
        const hotspots = session.scene?.hotspots;
        const label = inLanguage(TEXTS, languageOf(session.host.element))('annotations');
        const shown = wants('annotations') && Boolean(hotspots?.list.length);
        setButton(element, { icon: ICON, label, shown, pressed });
        if (hotspots) hotspots.element.hidden = !hotspots.selected && !(pressed && shown);
      },
    };
  },
});
