import { Checkbox } from '@fluentui/react-components';
import { AddRegular, ColorBackgroundRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Resolve } from '../../core';
import { I18N } from '../../services';
import {
  ButtonRow,
  CommandButton,
  List,
  Notice,
  Row,
  Section,
  useDerived,
  useRun,
  useService,
  useT,
  WithModel,
  WithQuery,
} from '../../workbench/kit';
import { materialLabel, selectedMaterial } from '../materials/api';
import { makeVariants, openDialog, reload, remove, tick, tickAll } from './actions';
import type { ListedFinish } from './contract/endpoints';
import { FINISHES } from './library';
import { apply } from './model';
import styles from './finishes.module.css';

function targetOf(get: Resolve): string {
  const shown = selectedMaterial(get);
  return shown ? materialLabel(get, shown) : '';
}

const FinishRow = observer(function FinishRow({
  finish,
  ticked,
}: {
  finish: ListedFinish;
  ticked: boolean;
}): ReactNode {
  const run = useRun();
  const i18n = useService(I18N);
  const args = { finish: finish.id };
  const kind = i18n.t(`materials.field.preset.${finish.preset}`);
  return (
    <Row as="li" gap="None">
      <Checkbox checked={ticked} aria-label={finish.name} onChange={() => run(tick, args)} />
      <button
        type="button"
        className={styles.wear}
        aria-label={i18n.t('finishes.applyNamed', { name: finish.name })}
        onClick={() => run(apply, args)}
      >
        <img src={finish.swatchUrl} width={36} height={36} alt="" />
        <bdi>{finish.name}</bdi>
        <small>{Object.keys(finish.textures).length ? `${kind} · ${i18n.size([finish.tileMetres])}` : kind}</small>
      </button>
      <CommandButton command={remove} args={args} icon={DeleteRegular} iconOnly size="small" appearance="subtle" />
    </Row>
  );
});

const Library = observer(function Library(): ReactNode {
  const { items, ticked } = useService(FINISHES);
  const material = useDerived(targetOf);
  const t = useT();
  if (!items.length)
    return (
      <Notice icon={ColorBackgroundRegular} title={t('finishes.empty')} text={t('finishes.empty.about')}>
        <CommandButton command={openDialog} icon={AddRegular} />
      </Notice>
    );
  return (
    <Section>
      <p className={styles.hint}>{t('finishes.about', { material })}</p>
      <List gap="None" className={styles.list}>
        {items.map((finish) => (
          <FinishRow key={finish.id} finish={finish} ticked={ticked.includes(finish)} />
        ))}
      </List>
      {ticked.length > 0 && (
        <CommandButton
          command={makeVariants}
          label={t('finishes.make', { count: ticked.length })}
          appearance="primary"
        />
      )}
      <ButtonRow>
        <CommandButton command={openDialog} icon={AddRegular} />
        <CommandButton command={tickAll} appearance="subtle" />
      </ButtonRow>
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const { query } = useService(FINISHES);
  const t = useT();
  return (
    <WithModel>
      <WithQuery query={query} failed={t('finishes.failed')} retry={reload}>
        {() => <Library />}
      </WithQuery>
    </WithModel>
  );
});
