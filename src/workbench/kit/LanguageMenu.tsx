import { Button, Menu, MenuItemRadio, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { GlobeRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../core';
import { I18N, LANGUAGES } from '../../services';
import { useRun, useService } from './hooks';

/** For pages outside the dock, which have no settings menu. */
export const LanguageMenu = observer(function LanguageMenu(): ReactNode {
  const { language: current } = useService(I18N);
  const run = useRun();
  const command = useService(COMMANDS).find('appearance.language');
  if (!command) return null;
  return (
    <Menu checkedValues={{ language: [current] }}>
      <MenuTrigger disableButtonEnhancement>
        <Button appearance="subtle" icon={<GlobeRegular />}>
          {LANGUAGES[current]}
        </Button>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {Object.entries(LANGUAGES).map(([language, name]) => (
            <MenuItemRadio
              key={language}
              name="language"
              value={language}
              lang={language}
              onClick={() => run(command, { language })}
            >
              {name}
            </MenuItemRadio>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
});
