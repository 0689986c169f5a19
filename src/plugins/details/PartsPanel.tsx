import { Tree, TreeItem, TreeItemLayout } from '@fluentui/react-components';
import { EyeOffRegular, EyeRegular, PaintBucketRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, type KeyboardEvent, type ReactNode } from 'react';
import type { Facts } from '../../contracts/facts';
import { COMMANDS, WORKSPACE } from '../../core';
import { CommandButton, ServicesContext, useField, useRun, useService, useT, WithModel } from '../../workbench/kit';
import { findViewport } from '../viewport/api';
import { selectPart } from './actions';
import { partLabel } from './api';
import styles from './details.module.css';
import { findParts, hidePart, parts, showPart } from './model';

type Item = Facts['groups'][number];

function Branch({ facts, parent }: { facts: Facts; parent?: number }): ReactNode {
  const groups = facts.groups.filter((group) => group.parent === parent);
  // A part that is also a group is listed as the group.
  const leaves = facts.parts.filter((part) => part.parent === parent && part.key !== parent);
  return [
    ...groups.map((group) => <PartRow key={group.key} facts={facts} item={group} branch />),
    ...leaves.map((part) => <PartRow key={part.key} facts={facts} item={part} />),
  ];
}

const PartRow = observer(function PartRow({
  facts,
  item,
  branch,
}: {
  facts: Facts;
  item: Item;
  branch?: boolean;
}): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const hiddenParts = useField(parts, 'hiddenParts');
  const keys = findParts(facts, item.key).map(({ key }) => key);
  const args = { part: item.key };
  const name = partLabel(get, item);
  const hidden = keys.every((key) => hiddenParts.includes(key));
  const viewport = findViewport(get);
  const selected = keys.every((key) => viewport?.selection.some(({ part }) => part === key));
  const toggle = hidden ? showPart : hidePart;
  const separate = get(COMMANDS).find('materials.separate');
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target === event.currentTarget && event.key === 'Delete') run(toggle, args);
  };
  const actions = (
    <>
      {separate && (
        <CommandButton
          command={separate}
          args={args}
          icon={PaintBucketRegular}
          iconOnly
          size="small"
          appearance="subtle"
        />
      )}
      <CommandButton
        command={toggle}
        args={args}
        icon={hidden ? EyeOffRegular : EyeRegular}
        iconOnly
        size="small"
        appearance="subtle"
      />
    </>
  );
  return (
    <TreeItem
      itemType={branch ? 'branch' : 'leaf'}
      value={item.key}
      aria-label={name}
      onKeyDown={onKeyDown}
      onFocus={({ target, currentTarget }) => viewport && target === currentTarget && run(selectPart, args)}
    >
      <TreeItemLayout
        className={styles.part}
        data-hidden={hidden}
        data-selected={selected}
        actions={{ children: actions, visible: hidden || undefined }}
      >
        <bdi>{name}</bdi>
      </TreeItemLayout>
      {branch && (
        <Tree>
          <Branch facts={facts} parent={item.key} />
        </Tree>
      )}
    </TreeItem>
  );
});

export default observer(function PartsPanel(): ReactNode {
  const { scene } = useService(WORKSPACE);
  const t = useT();
  return (
    <WithModel>
      <p className={styles.hint}>{t('details.parts.about')}</p>
      <Tree className={styles.tree} size="small" aria-label={t('panel.parts')}>
        {scene && <Branch facts={scene.facts} />}
      </Tree>
    </WithModel>
  );
});
