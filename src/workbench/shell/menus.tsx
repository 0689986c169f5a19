import {
  Button,
  Menu,
  MenuDivider,
  MenuGroup,
  MenuGroupHeader,
  MenuItem,
  MenuItemCheckbox,
  MenuItemLink,
  MenuItemRadio,
  MenuList,
  MenuPopover,
  MenuTrigger,
  Tooltip,
} from '@fluentui/react-components';
import {
  ArrowResetRegular,
  BookRegular,
  DarkThemeRegular,
  LayoutColumnTwoSplitRightRegular,
  LocalLanguageRegular,
  SettingsRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactElement, ReactNode } from 'react';
import { COMMANDS, KEYMAP, PLUGINS, type Command } from '../../core';
import { I18N, PREFERENCES, type Preference } from '../../services';
import { language, setLanguage, setTheme, theme } from '../builtin/appearance';
import { closePanel, openPanel, resetLayout } from '../dock/commands';
import { DOCK } from '../dock/service';
import { byOrder, Keycaps, NARROW, NAVIGATION, PORTAL, useMedia, useRun, useService, useT, valueLabel } from '../kit';
import { describeArguments } from '../kit/arguments';

/** The plugins' buttons for one menu, with their keys. */
const ContributedItems = observer(function ContributedItems({ place }: { place: string }): ReactNode {
  const plugins = useService(PLUGINS);
  const commands = useService(COMMANDS);
  const keymap = useService(KEYMAP);
  const run = useRun();
  const t = useT();
  const items = plugins.all('buttons').filter((button) => button.place === place && !commands.whyNot(button.command));
  return items.toSorted(byOrder).map(({ command, args, icon: Icon }) => {
    const keys = keymap.keycaps(command, args);
    return (
      <MenuItem
        key={command.id}
        icon={<Icon />}
        secondaryContent={keys && { children: <Keycaps keys={keys} />, 'aria-hidden': true }}
        onClick={() => run(command, args)}
      >
        {t(command.id)}
      </MenuItem>
    );
  });
});

/** On a wide screen it opens and closes panels. On a narrow one it picks the one to show. */
export const PanelsMenu = observer(function PanelsMenu(): ReactNode {
  const dock = useService(DOCK);
  const run = useRun();
  const t = useT();
  const narrow = useMedia(NARROW);
  const shown = narrow ? dock.openPanels.filter((id) => id === dock.current) : dock.openPanels;
  const Item = narrow ? MenuItemRadio : MenuItemCheckbox;
  const pages = { title: 'dock.pages', panels: dock.panels.filter((panel) => panel.dock === 'main') };
  const tools = { title: 'dock.tools', panels: dock.panels.filter((panel) => panel.dock !== 'main') };
  const groups = useService(NAVIGATION).arrangement === PORTAL ? [pages, tools] : [tools, pages];
  return (
    <Menu checkedValues={{ panel: shown }} positioning={{ autoSize: true }}>
      <MenuTrigger disableButtonEnhancement>
        <Tooltip content={t('dock.panels')} relationship="label">
          <Button appearance="subtle" icon={<LayoutColumnTwoSplitRightRegular />} />
        </Tooltip>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          <MenuItem icon={<ArrowResetRegular />} onClick={() => run(resetLayout)}>
            {t(resetLayout.id)}
          </MenuItem>
          <ContributedItems place="panels" />
          {groups.map(({ title, panels }) => (
            <MenuGroup key={title}>
              <MenuGroupHeader>{t(title)}</MenuGroupHeader>
              {panels.map(({ id }) => (
                <Item
                  key={id}
                  name="panel"
                  value={id}
                  onClick={() =>
                    !narrow && shown.includes(id) ? run(closePanel, { panel: id }) : run(openPanel, { panel: id })
                  }
                >
                  {t(`panel.${id}`)}
                </Item>
              ))}
            </MenuGroup>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
});

/** A submenu with the choices of a command's one argument. */
const PreferenceMenu = observer(function PreferenceMenu({
  command,
  preference,
  icon,
}: {
  command: Command;
  preference: Preference<string>;
  icon: ReactElement;
}): ReactNode {
  const preferences = useService(PREFERENCES);
  const i18n = useService(I18N);
  const run = useRun();
  const { name, options } = describeArguments(command)[0]!;
  return (
    <Menu checkedValues={{ [name]: [preferences.get(preference)] }}>
      <MenuTrigger disableButtonEnhancement>
        <MenuItem icon={icon}>{i18n.t(`appearance.field.${name}`)}</MenuItem>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {options.map((value) => (
            <MenuItemRadio
              key={value}
              name={name}
              value={String(value)}
              onClick={() => run(command, { [name]: value })}
            >
              {valueLabel(i18n, command, name, value)}
            </MenuItemRadio>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
});

export const AccountMenu = observer(function AccountMenu(): ReactNode {
  const t = useT();
  return (
    <Menu>
      <MenuTrigger disableButtonEnhancement>
        <Tooltip content={t('menu.settings')} relationship="label">
          <Button appearance="subtle" icon={<SettingsRegular />} />
        </Tooltip>
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          <PreferenceMenu command={setTheme} preference={theme} icon={<DarkThemeRegular />} />
          <PreferenceMenu command={setLanguage} preference={language} icon={<LocalLanguageRegular />} />
          <MenuItemLink icon={<BookRegular />} href="/manual" target="_blank">
            {t('menu.manual')}
          </MenuItemLink>
          <ContributedItems place="help" />
          <MenuDivider />
          <ContributedItems place="account" />
        </MenuList>
      </MenuPopover>
    </Menu>
  );
});
