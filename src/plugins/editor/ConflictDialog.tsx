import { Radio, RadioGroup } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type ReactNode } from 'react';
import { PLUGINS } from '../../core';
import { I18N } from '../../services';
import {
  CommandButton,
  List,
  Row,
  ServicesContext,
  useRun,
  useService,
  useT,
  variantLabelIn,
} from '../../workbench/kit';
import { Modal } from '../../workbench/kit/Modal';
import { comparedIn } from './compared';
import { CONFLICTS, resolve, type Conflict } from './conflicts';
import styles from './editor.module.css';
import type { Change } from './merge';
import type { Side } from './merge-value';

const Values = observer(function Values({
  versions,
  change,
}: Pick<Conflict, 'versions'> & { change: Change }): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const rows = comparedIn(get, versions, change);
  if (!rows.length) return null;
  return (
    <table className={styles.values}>
      <thead>
        <tr>
          {['setting', 'side.mine', 'side.theirs'].map((column) => (
            <th key={column} scope="col">
              {t(`model.conflict.${column}`)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, mine, theirs }, at) => (
          <tr key={at}>
            <th scope="row">{label}</th>
            <td>
              <bdi>{mine}</bdi>
            </td>
            <td>
              <bdi>{theirs}</bdi>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
});

const Choices = observer(function Choices({ occasion, versions, changes }: Conflict): ReactNode {
  const get = useContext(ServicesContext);
  const plugins = get(PLUGINS);
  const i18n = get(I18N);
  const run = useRun();
  const { t } = i18n;
  const [winners, setWinners] = useState<Record<string, Side>>({});

  function labelOf({ slice: key, variant, by }: Change): string {
    const slice = plugins.all('slices').find((each) => each.key === key);
    const tool =
      key && i18n.optional(`panel.${key}`, i18n.optional(`panel.${slice && plugins.ownerOf('slices', slice)}`, key));
    if (variant === undefined) return tool ?? t('model.conflict.order');
    const sides = by === 'theirs' ? [versions.theirs, versions.base] : [versions.mine, versions.theirs];
    const holder = sides.find(({ variants }) => variants.some(({ index }) => index === variant)) ?? versions.mine;
    const name = variantLabelIn(get, holder, variant);
    if (!tool) return name;
    return holder.variants.length > 1 ? `${tool} · ${name}` : tool;
  }

  const outcomeOf = (change: Change): ReactNode =>
    change.by === 'clash' ? (
      <RadioGroup
        layout="horizontal"
        aria-label={labelOf(change)}
        value={winners[change.id] ?? 'mine'}
        onChange={(_, { value }) => setWinners({ ...winners, [change.id]: value as Side })}
      >
        <Radio value="mine" label={t('model.conflict.side.mine')} />
        <Radio value="theirs" label={t('model.conflict.side.theirs')} />
      </RadioGroup>
    ) : (
      <span>{t(`model.conflict.by.${change.by}`)}</span>
    );

  const clashes = changes.filter(({ by }) => by === 'clash');
  const publishing = occasion === 'publish';
  const choice = (keep: 'mine' | 'theirs' | 'both', text = `keep.${keep}`, primary = keep === 'both'): ReactNode => (
    <CommandButton
      command={resolve}
      args={{ keep, winners }}
      label={t(`model.conflict.${text}`)}
      appearance={primary ? 'primary' : undefined}
    />
  );
  return (
    <Modal
      title={t('model.conflict')}
      onClose={() => run(resolve, { keep: 'undecided' })}
      actions={
        <>
          <CommandButton
            command={resolve}
            args={{ keep: 'undecided' }}
            label={t('common.cancel')}
            appearance="subtle"
          />
          {publishing ? (
            <>
              {choice('both', 'publishAnyway', false)}
              {choice('theirs', 'look', true)}
            </>
          ) : (
            <>
              {choice('theirs')}
              {choice('mine')}
              {choice('both', occasion === 'saveToPublish' ? 'mergeAndPublish' : undefined)}
            </>
          )}
        </>
      }
    >
      <p>
        {t(`model.conflict.${occasion}`)}{' '}
        {!publishing && t(clashes.length ? 'model.conflict.clashes' : 'model.conflict.apart')}
      </p>
      <List gap="None" className={styles.changes}>
        {[...clashes, ...changes.filter(({ by }) => by !== 'clash')].map((change) => (
          <Row as="li" wrap justify="space-between" gap={['None', 'M']} key={change.id} data-by={change.by}>
            <bdi>{labelOf(change)}</bdi>
            {outcomeOf(change)}
            {change.by !== 'mine' && <Values versions={versions} change={change} />}
          </Row>
        ))}
      </List>
    </Modal>
  );
});

export default observer(function ConflictDialog(): ReactNode {
  const { open } = useService(CONFLICTS);
  return open && <Choices {...open} />;
});
