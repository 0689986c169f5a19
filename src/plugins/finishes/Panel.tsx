import { Checkbox } from '@fluentui/react-components';
import { AddRegular, ColorBackgroundRegular, DeleteRegular, ErrorCircleRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { ListedFinish } from '../../contracts/api/finishes';
import type { Resolve } from '../../core';
import { I18N } from '../../services';
import {
  ButtonRow,
  CommandButton,
  Notice,
  Section,
  useDerived,
  useRun,
  useService,
  useT,
  Waiting,
  WithModel,
} from '../../workbench/kit';
import { materialLabel, selectedMaterial } from '../materials/api';
import { apply, makeVariants, openDialog, reload, remove, tick, tickAll } from './actions';
import styles from './finishes.module.css';
import { FINISHES } from './library';

function targetOf(get: Resolve): string {
  const shown = selectedMaterial(get);
  return shown ? materialLabel(get, shown) : '';
}

const Row = observer(function Row({ finish, ticked }: { finish: ListedFinish; ticked: boolean }): ReactNode {
  const run = useRun();
  const i18n = useService(I18N);
  const args = { finish: finish.id };
  const kind = i18n.t(`materials.field.preset.${finish.preset}`);
  return (
    <li className={styles.finish}>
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
    </li>
  );
});

const Library = observer(function Library(): ReactNode {
  const { items, failure, ticked } = useService(FINISHES);
  const material = useDerived(targetOf);
  const t = useT();
  if (failure)
    return (
      <Notice failed icon={ErrorCircleRegular} title={t('finishes.failed')} text={failure}>
        <CommandButton command={reload} />
      </Notice>
    );
  if (!items) return <Waiting />;
  if (!items.length)
    return (
      <Notice icon={ColorBackgroundRegular} title={t('finishes.empty')} text={t('finishes.empty.about')}>
        <CommandButton command={openDialog} icon={AddRegular} />
      </Notice>
    );
  return (
    <Section>
      <p className={styles.hint}>{t('finishes.about', { material })}</p>
      <ul className={styles.list}>
        {items.map((finish) => (
          <Row key={finish.id} finish={finish} ticked={ticked.includes(finish)} />
        ))}
      </ul>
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

export default function Panel(): ReactNode {
  return (
    <WithModel>
      <Library />
    </WithModel>
  );
}
