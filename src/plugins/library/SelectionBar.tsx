import { Menu, MenuButton, MenuItem, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import {
  ArrowResetRegular,
  DeleteDismissRegular,
  DeleteRegular,
  DismissRegular,
  GlobeOffRegular,
  GlobeRegular,
  TagRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CATEGORIES } from '../../contracts/model';
import { I18N } from '../../services';
import { CommandButton, Row, useRun, useService } from '../../workbench/kit';
import { selectAll, selectNone } from './actions';
import { ContributedButtons } from './ContributedButtons';
import { LIBRARY } from './library';
import styles from './library.module.css';
import {
  categorise,
  publishSelected,
  purgeSelected,
  removeSelected,
  restoreSelected,
  unpublishSelected,
} from './model-actions';

const LOOK = { size: 'small', appearance: 'subtle' } as const;

export const SelectionBar = observer(function SelectionBar(): ReactNode {
  const { selection, query } = useService(LIBRARY);
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  const { length } = selection.models;
  // The live region stays mounted while empty, so that a screen reader announces the first selection.
  return (
    <Row
      wrap
      gap={['XS', 'None']}
      justify="center"
      className={styles.selection}
      data-empty={!length}
      role={length ? 'group' : undefined}
      aria-label={length ? t('library.selection') : undefined}
    >
      <strong aria-live="polite">{length ? t('library.selected', { total: i18n.number(length) }) : ''}</strong>
      {length > 0 && (
        <>
          <CommandButton {...LOOK} command={selectAll} />
          {query.deleted ? (
            <>
              <CommandButton
                {...LOOK}
                command={restoreSelected}
                label={t('library.restore')}
                icon={ArrowResetRegular}
              />
              <CommandButton {...LOOK} command={purgeSelected} label={t('library.purge')} icon={DeleteDismissRegular} />
            </>
          ) : (
            <>
              <CommandButton {...LOOK} command={publishSelected} label={t('library.publish')} icon={GlobeRegular} />
              <CommandButton
                {...LOOK}
                command={unpublishSelected}
                label={t('library.unpublish')}
                icon={GlobeOffRegular}
              />
              <Menu>
                <MenuTrigger disableButtonEnhancement>
                  <MenuButton {...LOOK} icon={<TagRegular />}>
                    {t('library.addCategory')}
                  </MenuButton>
                </MenuTrigger>
                <MenuPopover>
                  <MenuList>
                    {CATEGORIES.map((categories) => (
                      <MenuItem key={categories} onClick={() => run(categorise, { categories })}>
                        {t(`library.field.categories.${categories}`)}
                      </MenuItem>
                    ))}
                  </MenuList>
                </MenuPopover>
              </Menu>
              <ContributedButtons {...LOOK} place="selection" />
              <CommandButton {...LOOK} command={removeSelected} label={t('library.delete')} icon={DeleteRegular} />
            </>
          )}
          <CommandButton {...LOOK} command={selectNone} icon={DismissRegular} iconOnly />
        </>
      )}
    </Row>
  );
});
