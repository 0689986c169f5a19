import { untracked } from 'mobx';
import { DEFAULT_THEME, themeSchema } from '../../contracts/theme';
import { COMMANDS, defineAction, type Condition } from '../../core';
import { hasScope, I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { NARROW } from '../../workbench/kit';
import { THEME_EDITOR } from './theme-editor';

const mayChange = hasScope('companyW');
const hasChanges: Condition = (get) => get(THEME_EDITOR).dirty || 'options.noChanges';
/** Untracked, so that listing this command in the palette does not fetch the theme. */
const loaded: Condition = (get) => untracked(() => get(THEME_EDITOR).theme) !== undefined || 'options.openFirst';

export const open = defineAction({
  id: 'options.open',
  when: [hasScope('companyR')],
  async run(_, get) {
    if (matchMedia(NARROW).matches) get(THEME_EDITOR).showDialog(true);
    else await get(COMMANDS).execute('panel.open', { panel: 'options' });
  },
});

export const close = defineAction({
  id: 'options.close',
  hidden: true,
  run: (_, get) => get(THEME_EDITOR).showDialog(false),
});

export const load = defineAction({
  id: 'options.load',
  hidden: true,
  when: [hasScope('companyR')],
  run: (_, get) => get(THEME_EDITOR).saved.refresh(),
});

/** Shows in the preview. Visitors get it on `options.save`. */
export const set = defineAction({
  id: 'options.set',
  args: themeSchema.partial(),
  hidden: true,
  when: [mayChange],
  async run(edits, get) {
    const editor = get(THEME_EDITOR);
    if (!editor.theme) await editor.saved.ensure();
    editor.change(edits);
  },
});

export const save = defineAction({
  id: 'options.save',
  when: [mayChange, hasChanges],
  async run(_, get) {
    const { record } = get(OPEN_MODEL);
    await get(THEME_EDITOR).save();
    get(MESSAGES).show('success', get(I18N).t('options.saved'));
    // Its viewer link may have another host now.
    if (record?.publication) await get(OPEN_MODEL).refresh(record.id);
  },
});

export const revert = defineAction({
  id: 'options.revert',
  when: [mayChange, hasChanges],
  run: (_, get) => get(THEME_EDITOR).revert(),
});

/** Resets only the look. The viewer's address stays, since links depend on it. */
export const reset = defineAction({
  id: 'options.reset',
  when: [mayChange, loaded],
  run: (_, get) => get(THEME_EDITOR).change({ ...DEFAULT_THEME, viewerUrl: get(THEME_EDITOR).theme!.viewerUrl }),
});

export const onScreen: Condition = (get) =>
  get(THEME_EDITOR).element?.checkVisibility({ visibilityProperty: true }) === true || 'options.openFirst';

/** Save's key, while the options are on screen: it saves them, and then the open model. */
export const saveAll = defineAction({
  id: 'options.saveAll',
  hidden: true,
  when: [mayChange, hasChanges],
  async run(_, get) {
    await get(COMMANDS).execute(save);
    if (get(OPEN_MODEL).dirty && get(COMMANDS).find('model.save')) await get(COMMANDS).execute('model.save');
  },
});
