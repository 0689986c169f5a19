// Other plugins' buttons, for the places `library` and `selection`.
import {
  Button,
  Menu,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
  type ButtonProps,
} from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS, PLUGINS } from '../../core';
import { byOrder, CommandButton, useRun, useService, useT } from '../../workbench/kit';

type Props = { place: 'library' | 'selection' } & Pick<ButtonProps, 'size' | 'appearance'>;

/** Shows the buttons whose commands can run now. One without a `look` goes into a menu. */
export const ContributedButtons = observer(function ContributedButtons({ place, ...look }: Props): ReactNode {
  const plugins = useService(PLUGINS);
  const commands = useService(COMMANDS);
  const run = useRun();
  const t = useT();
  const all = plugins
    .all('buttons')
    .filter((button) => button.place === place && !commands.whyNot(button.command))
    .toSorted(byOrder);
  const shown = all.filter((button) => button.look);
  const listed = all.filter((button) => !button.look);
  return (
    <>
      {shown.map(({ command, args, icon }) => (
        <CommandButton
          key={command.id}
          {...look}
          command={command}
          args={args}
          icon={icon}
          iconOnly={place === 'selection'}
        />
      ))}
      {listed.length > 0 && (
        <Menu>
          <MenuTrigger disableButtonEnhancement>
            <Button {...look} icon={<MoreHorizontalRegular />} aria-label={t('library.moreActions')} />
          </MenuTrigger>
          <MenuPopover>
            <MenuList>
              {listed.map(({ command, args, icon: Icon }) => (
                <MenuItem key={command.id} icon={<Icon />} onClick={() => run(command, args)}>
                  {t(command.id)}
                </MenuItem>
              ))}
            </MenuList>
          </MenuPopover>
        </Menu>
      )}
    </>
  );
});
