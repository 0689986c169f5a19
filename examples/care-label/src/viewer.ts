import { defineViewer } from 'plinth/plugin';
import type { Label } from './model';
import { strings } from './strings';

export default defineViewer<Label>({
  slice: 'care-label',
  strings,
  button: {
    title: 'panel.care-label',
    icon: 'M3 6l2 13h14l2-13M4 10q2 2 4 0t4 0 4 0 4 0',
    panel: ({ cleaning, advice }, { t }) => [
      cleaning !== 'unknown' && [t('care-label.field.cleaning'), t(`care-label.field.cleaning.${cleaning}`)],
      advice,
    ],
  },
});
