import { Button, Menu, MenuItem, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import {
  ArrowDownloadRegular,
  ArrowUploadRegular,
  BracesRegular,
  ClipboardPasteRegular,
  CopyRegular,
  DeleteRegular,
  KeyboardRegular,
  MoreHorizontalRegular,
  PlayRegular,
  RecordRegular,
  StopFilled,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import type { StoredMacro } from './contract/endpoints';
import { COMMANDS, KEYMAP } from '../../core';
import { PREFERENCES } from '../../services';
import {
  ButtonRow,
  callLabel,
  CommandButton,
  Keycaps,
  List,
  Row,
  Section,
  ServicesContext,
  Stack,
  useRun,
  useService,
  useT,
  WithQuery,
} from '../../workbench/kit';
import { Hint } from '../../workbench/kit/Hint';
import * as actions from './actions';
import { COPIED_LOOK, MACROS } from './api';
import styles from './macros.module.css';
import { RECORDER } from './recorder';

const MENU = [
  { command: actions.edit, icon: BracesRegular },
  { command: actions.bind, icon: KeyboardRegular },
  { command: actions.exportFile, icon: ArrowDownloadRegular },
  { command: actions.remove, icon: DeleteRegular },
];

const MacroRow = observer(function MacroRow({ id, macro: { name, steps } }: StoredMacro): ReactNode {
  const commands = useService(COMMANDS);
  const keymap = useService(KEYMAP);
  const run = useRun();
  const t = useT();
  const args = { macro: id };
  const keys = keymap.keycaps(actions.run, args);
  return (
    <Row as="li" gap="MNudge" className={styles.macro}>
      <CommandButton
        command={actions.run}
        args={args}
        label={t('macros.runNamed', { name })}
        icon={PlayRegular}
        iconOnly
        size="small"
      />
      <Stack gap="None" align="start">
        <bdi>{name}</bdi>
        <small>{t('macros.steps', { count: steps.length })}</small>
      </Stack>
      {keys && <Keycaps keys={keys} />}
      <Menu>
        <MenuTrigger disableButtonEnhancement>
          <Button
            size="small"
            appearance="subtle"
            icon={<MoreHorizontalRegular />}
            aria-label={t('macros.more', { name })}
          />
        </MenuTrigger>
        <MenuPopover>
          <MenuList>
            {MENU.map(({ command, icon: Icon }) => (
              <MenuItem
                key={command.id}
                icon={<Icon />}
                disabled={commands.whyNot(command) !== undefined}
                onClick={() => run(command, args)}
              >
                {t(command.id)}
              </MenuItem>
            ))}
          </MenuList>
        </MenuPopover>
      </Menu>
    </Row>
  );
});

const Recording = observer(function Recording(): ReactNode {
  const { steps } = useService(RECORDER);
  const commands = useService(COMMANDS);
  const get = useContext(ServicesContext);
  const t = useT();
  return (
    <Section>
      <strong className={styles.recording}>{t('macros.recording', { count: steps.length })}</strong>
      {steps.length ? (
        <ol className={styles.steps}>
          {steps.map(({ command: id, args }, at) => {
            const command = commands.find(id);
            return <li key={at}>{command ? callLabel(get, command, args) : id}</li>;
          })}
        </ol>
      ) : (
        <Hint>{t('macros.recording.about')}</Hint>
      )}
      <ButtonRow>
        <CommandButton command={actions.stop} icon={StopFilled} label={t('macros.stop.short')} appearance="primary" />
        <CommandButton command={actions.discard} label={t('macros.discard.short')} appearance="subtle" />
      </ButtonRow>
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const { recording } = useService(RECORDER);
  const macros = useService(MACROS);
  const look = useService(PREFERENCES).get(COPIED_LOOK);
  const t = useT();
  return (
    <>
      {recording && <Recording />}
      <Section>
        <WithQuery query={macros} failed={t('macros.failed')} retry={actions.reload}>
          {({ items }) =>
            items.length ? (
              <List>
                {items.map((stored) => (
                  <MacroRow key={stored.id} {...stored} />
                ))}
              </List>
            ) : (
              <Hint>{t('macros.empty')}</Hint>
            )
          }
        </WithQuery>
        {!recording && (
          <ButtonRow>
            <CommandButton command={actions.record} icon={RecordRegular} label={t('macros.record.short')} />
            <CommandButton
              command={actions.importFile}
              icon={ArrowUploadRegular}
              label={t('macros.import.short')}
              appearance="subtle"
            />
          </ButtonRow>
        )}
      </Section>
      <Section title={t('macros.look')}>
        <Hint>{look ? t('macros.look.copied', { name: look.name }) : t('macros.look.about')}</Hint>
        <ButtonRow>
          <CommandButton command={actions.copyLook} icon={CopyRegular} />
          <CommandButton command={actions.pasteLook} icon={ClipboardPasteRegular} />
        </ButtonRow>
      </Section>
    </>
  );
});
