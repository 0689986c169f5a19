import { Badge, Button, Checkbox, Spinner, ToggleButton, type BadgeProps } from '@fluentui/react-components';
import {
  CheckmarkCircleFilled,
  CheckmarkRegular,
  ChevronUpRegular,
  EditRegular,
  ErrorCircleFilled,
  SubtractCircleRegular,
  WarningFilled,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, useState, type ReactNode } from 'react';
import { baseName } from '../../../contracts/files';
import { CommandButton, Row, Stack, useRefusal, useRun, useService, useT } from '../../../workbench/kit';
import { optionsOf } from '../contract/generation';
import { EditorLink } from '../controls';
import { BATCH } from './batch';
import { startBatch } from './batch-actions';
import { BeforeAndAfter } from './BeforeAndAfter';
import { DifferenceList } from './DifferenceList';
import { keyOf, labelOf } from './differences';
import type { Item } from './item';
import styles from './many.module.css';
import { MendForm } from './MendForm';
import { PhotoQuestion } from './PhotoQuestion';
import { checkRow, include, publishRow } from './row-actions';
import { RowNotes } from './RowNotes';

const Mark = observer(function Mark({ item }: { item: Item }): ReactNode {
  const t = useT();
  const run = useRun();
  const refusal = useRefusal(include);
  if (item.status === 'working') return <Spinner size="extra-tiny" aria-label={t('generate.making')} />;
  if (item.status === 'faulty') return <ErrorCircleFilled data-tone="error" />;
  if (item.status === 'skipped') return <SubtractCircleRegular />;
  if (item.canBeOrdered)
    return (
      <Checkbox
        aria-label={item.state.product.name}
        checked={item.isIncluded}
        disabled={refusal !== undefined}
        onChange={(_, { checked }) => run(include, { row: item.row, included: checked === true })}
      />
    );
  if (item.needsLook) return <WarningFilled data-tone="warning" />;
  return item.status === 'done' ? <CheckmarkCircleFilled data-tone="success" /> : <CheckmarkRegular />;
});

function badgeOf({ status, library, state }: Item): [label: string, colour: BadgeProps['color']] | undefined {
  if (status === 'done') {
    const isLive = library ? library.status === 'live' : state.generation?.published;
    return isLive ? ['status.PUBLISHED', 'success'] : ['status.DRAFT', 'brand'];
  }
  if (status === 'unchanged') return ['generate.row.unchanged', 'informative'];
  if (status === 'changed') return ['generate.row.changed', 'brand'];
  return status === 'new' && !state.conflict ? ['generate.row.new', 'success'] : undefined;
}

interface SizesProps {
  item: Item;
  shown: number;
  onShow(size: number): void;
}

const Sizes = observer(function Sizes({ item, shown, onShow }: SizesProps): ReactNode {
  const t = useT();
  const reviews = item.needsLook ? item.reviewed?.review?.sizes : undefined;
  return (
    <Row wrap gap="XS" role="group" aria-label={t('generate.sizes.rug')} className={styles.sizes}>
      {item.target?.recipe.sizes.map((size, at) => (
        <button key={at} type="button" title={size.sku} aria-pressed={at === shown} onClick={() => onShow(at)}>
          {reviews?.[at]?.doubts.some((doubt) => doubt.size) && <WarningFilled data-tone="warning" />}
          <bdi>{labelOf(size)}</bdi>
        </button>
      ))}
    </Row>
  );
});

const Facts = observer(function Facts({ item }: { item: Item }): ReactNode {
  const t = useT();
  const { target, library, state } = item;
  if (!target) return null;
  const { kind } = target.recipe;
  const style = item.reviewed?.review?.sizes[0]?.style ?? optionsOf(target.recipe).style;
  const isCalledOtherwise =
    library && library.name !== state.product.name && !item.differences.some(({ about }) => about === 'name');
  const facts = [
    t(kind === 'wall-art' ? `generate.field.style.${style}` : `generate.field.kind.${kind}`),
    item.plan?.path && baseName(item.plan.path),
    isCalledOtherwise && t('generate.row.calledInLibrary', { name: library.name }),
  ];
  return (
    <span className={styles.facts}>
      {facts.filter(Boolean).map((fact, at) => (
        <bdi key={at}>{fact}</bdi>
      ))}
    </span>
  );
});

interface ProductRowProps {
  item: Item;
  open: boolean;
  onOpen(item?: Item): void;
}

const Actions = observer(function Actions({ item, open, onOpen }: ProductRowProps): ReactNode {
  const t = useT();
  const run = useRun();
  const { row, library, state } = item;
  const modelId = library?.modelId ?? (state.finished ? state.generation?.modelId : undefined);
  const isSeen = item.reviewed?.review !== undefined;
  const canMend = item.plan && !state.skipped && !(state.finished && !library);
  return (
    <Row wrap gap={['XS', 'S']} justify="end" className={styles.actions}>
      {item.canBeOrdered && item.hasDoubts && (
        <ToggleButton
          icon={<CheckmarkRegular />}
          checked={item.isChecked}
          disabledFocusable={!isSeen}
          onClick={() => run(checkRow, { row, checked: !item.isChecked })}
        >
          {t('generate.row.looksRight')}
        </ToggleButton>
      )}
      {item.canBePublished && (
        <Button disabledFocusable={!isSeen} onClick={() => run(publishRow, { row })}>
          {t('generate.row.publish')}
        </Button>
      )}
      {item.isWaiting && state.generation && library && (
        <CommandButton command={startBatch} args={{ row }} label={t('generate.row.update')} appearance="primary" />
      )}
      {canMend && (
        <Button
          appearance="subtle"
          icon={open ? <ChevronUpRegular /> : <EditRegular />}
          aria-expanded={open}
          onClick={() => onOpen(open ? undefined : item)}
        >
          {t(open ? 'generate.row.close' : 'generate.row.mend')}
        </Button>
      )}
      {modelId && !state.busy && <EditorLink modelId={modelId} />}
    </Row>
  );
});

/** The size to show first: one in doubt, or else one that the spreadsheet changes. */
function mostTelling(item: Item): number {
  const doubtful = item.state.reviewed?.review?.sizes.findIndex(({ doubts }) => doubts.some(({ size }) => size)) ?? -1;
  if (doubtful >= 0) return doubtful;
  const changed = item.differences.flatMap((each) => (each.size && item.applies(each) ? keyOf(each.size) : []));
  return item.target?.recipe.sizes.findIndex((size) => changed.includes(keyOf(size))) ?? 0;
}

/** A product's photo beside its result, with what there is to say about it. */
export const ProductRow = observer(function ProductRow({ item, open, onOpen }: ProductRowProps): ReactNode {
  const { reviewer } = useService(BATCH);
  const t = useT();
  const [chosen, setChosen] = useState<number>();
  const { look, status, target } = item;
  const { name } = item.state.product;
  const shown = Math.max(0, Math.min(chosen ?? mostTelling(item), (target?.recipe.sizes.length ?? 1) - 1));
  // A new look needs a new review, and a product that was busy could not have one.
  useEffect(() => reviewer.show(item, shown), [reviewer, item, shown, look, status]);
  const badge = badgeOf(item);
  const isOpen = open && item.plan !== undefined;
  return (
    <li className={styles.product} data-state={status} data-open={isOpen} aria-label={name}>
      <span className={styles.mark}>
        <Mark item={item} />
      </span>
      <BeforeAndAfter item={item} size={shown} large={isOpen} onClick={() => onOpen(open ? undefined : item)} />
      <Stack gap="XS" className={styles.about}>
        <Row wrap gap={['XXS', 'S']}>
          <strong>
            <bdi>{name}</bdi>
          </strong>
          {badge && (
            <Badge appearance="tint" color={badge[1]}>
              {t(badge[0])}
            </Badge>
          )}
          <Facts item={item} />
        </Row>
        {target && <Sizes item={item} shown={shown} onShow={setChosen} />}
        <DifferenceList item={item} />
        <RowNotes item={item} />
        <PhotoQuestion item={item} />
      </Stack>
      <Actions item={item} open={isOpen} onOpen={onOpen} />
      {isOpen && <MendForm item={item} size={shown} />}
    </li>
  );
});
