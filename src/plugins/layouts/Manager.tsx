import {
  Button,
  Checkbox,
  Input,
  Menu,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
  Spinner,
} from '@fluentui/react-components';
import {
  ArrowSyncRegular,
  DeleteRegular,
  KeyboardRegular,
  MoreHorizontalRegular,
  PeopleRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type FormEvent, type ReactNode } from 'react';
import { layoutNameSchema } from './contract';
import { COMMANDS } from '../../core';
import { MESSAGES, PREFERENCES } from '../../services';
import {
  Banner,
  CommandButton,
  CommitInput,
  DOCK_STATE,
  Row,
  ServicesContext,
  useRun,
  useT,
} from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { close, lastOpened, manage, open, remove, rename, replace, save, share } from './actions';
import { LAYOUTS, type ListedLayout } from './layouts';
import styles from './layouts.module.css';
import { Sketch } from './Sketch';

const MAX_NAME = layoutNameSchema.maxLength!;

const Card = observer(function Card({ listed, shown }: { listed: ListedLayout; shown: boolean }): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const t = useT();
  const { id: layout, name, shared, mine, author, shipped } = listed;
  const changeable = get(LAYOUTS).mayChange(listed);
  const rebind = get(COMMANDS).find('keymap.rebind');
  const whose = shipped
    ? 'layouts.builtIn'
    : !shared
      ? 'layouts.private'
      : mine || !author
        ? 'layouts.shared'
        : 'layouts.sharedBy';
  return (
    <li className={styles.card} aria-label={name}>
      <button
        type="button"
        className={styles.sketch}
        aria-label={`${t(open.id)}: ${name}`}
        aria-current={shown}
        onClick={() => run(open, { layout })}
      >
        <Sketch node={listed.layout.root} panels={get(DOCK_STATE).panels} />
      </button>
      {changeable ? (
        <CommitInput
          className={styles.name}
          size="small"
          appearance="filled-darker"
          aria-label={t('layouts.field.name')}
          maxLength={MAX_NAME}
          value={name}
          onCommit={(typed) => get(COMMANDS).execute(rename, { layout, name: typed })}
        />
      ) : (
        <bdi className={styles.name} title={name}>
          {name}
        </bdi>
      )}
      {(changeable || rebind) && (
        <Menu>
          <MenuTrigger disableButtonEnhancement>
            <Button
              appearance="subtle"
              size="small"
              icon={<MoreHorizontalRegular />}
              aria-label={t('layouts.more', { name })}
            />
          </MenuTrigger>
          <MenuPopover>
            <MenuList>
              {rebind && (
                <MenuItem
                  icon={<KeyboardRegular />}
                  onClick={() => run(rebind, { command: open.id, args: { layout } })}
                >
                  {t(rebind.id)}
                </MenuItem>
              )}
              {changeable && (
                <>
                  <MenuItem icon={<PeopleRegular />} onClick={() => run(share, { layout, shared: !shared })}>
                    {t(shared ? 'layouts.unshare' : 'layouts.field.shared')}
                  </MenuItem>
                  <MenuItem icon={<ArrowSyncRegular />} onClick={() => run(replace, { layout })}>
                    {t(replace.id)}
                  </MenuItem>
                  <MenuItem icon={<DeleteRegular />} onClick={() => run(remove, { layout })}>
                    {t(remove.id)}
                  </MenuItem>
                </>
              )}
            </MenuList>
          </MenuPopover>
        </Menu>
      )}
      <small>{t(whose, { author })}</small>
    </li>
  );
});

const SaveForm = observer(function SaveForm(): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const [name, setName] = useState('');
  const [shared, setShared] = useState(false);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    get(COMMANDS)
      .execute(save, { name, shared: shared || undefined })
      .then(() => setName(''), get(MESSAGES).showError);
  };
  return (
    <Row as="form" wrap className={styles.save} onSubmit={submit}>
      <h3>{t('layouts.save')}</h3>
      <Input
        dir="auto"
        aria-label={t('layouts.newName')}
        placeholder={t('layouts.newName')}
        maxLength={MAX_NAME}
        value={name}
        onChange={(_, { value }) => setName(value)}
      />
      <Checkbox
        label={t('layouts.field.shared')}
        checked={shared}
        onChange={(_, { checked }) => setShared(checked === true)}
      />
      <Button type="submit" appearance="primary" disabledFocusable={!name.trim()}>
        {t('layouts.save.accept')}
      </Button>
    </Row>
  );
});

export default observer(function Manager(): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const t = useT();
  const layouts = get(LAYOUTS);
  const { data, error } = layouts.query;
  const shown = layouts.shown(get(PREFERENCES).get(lastOpened));
  return (
    <Modal
      title={t('layouts.title')}
      onClose={() => run(close)}
      actions={<Button onClick={() => run(close)}>{t('dock.close')}</Button>}
    >
      <ul className={styles.cards}>
        {layouts.all.map((listed) => (
          <Card key={listed.id} listed={listed} shown={listed.id === shown?.id} />
        ))}
      </ul>
      {error ? (
        <Banner intent="error">
          {t(error)} <CommandButton command={manage} size="small" label={t('common.retry')} />
        </Banner>
      ) : (
        !data && <Spinner size="tiny" label={t('common.loading')} />
      )}
      <SaveForm />
    </Modal>
  );
});
