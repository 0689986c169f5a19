import { observer } from 'mobx-react-lite';
import { useEffect, useRef, useState, type DragEvent, type KeyboardEvent, type ReactNode } from 'react';
import { COMMANDS, type Command } from '../../core';
import { I18N } from '../../services';
import { useDerived, useRun, useService } from '../../workbench/kit';
import { next, previous, show } from './actions';
import { listVariants, type ListedVariant } from './listing';
import { move, moveEarlier, moveLater } from './model';
import { THUMBNAILS } from './thumbnails';
import styles from './variants.module.css';

export const Thumbnail = observer(function Thumbnail({ index }: { index: number }): ReactNode {
  const url = useService(THUMBNAILS).urlOf(index);
  const i18n = useService(I18N);
  return (
    <span className={styles.thumbnail} aria-hidden>
      {url ? <img src={url} alt="" draggable={false} /> : i18n.number(index)}
    </span>
  );
});

/** The variants to choose among. A drag reorders them, and so do the arrow keys with Alt. */
export const VariantList = observer(function VariantList({
  strip,
  children,
}: {
  strip?: boolean;
  children?(variant: ListedVariant): ReactNode;
}): ReactNode {
  const all = useDerived(listVariants);
  const run = useRun();
  const i18n = useService(I18N);
  const commands = useService(COMMANDS);
  const [dragged, setDragged] = useState<{ index: number; over?: number }>();
  const list = useRef<HTMLDivElement>(null);
  const current = all.findIndex((each) => each.current);
  useEffect(
    () => void list.current?.children[current]?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    [current],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    const across = i18n.direction === 'rtl' ? ['ArrowRight', 'ArrowLeft'] : ['ArrowLeft', 'ArrowRight'];
    const commandsOfKeys: Command[] = event.altKey ? [moveEarlier, moveLater] : [previous, next];
    const command = commandsOfKeys[(strip ? across : ['ArrowUp', 'ArrowDown']).indexOf(event.key)];
    if (!command) return;
    event.preventDefault();
    if (!commands.whyNot(command)) run(command);
  };
  const dropOn = (position: number) => ({
    onDragOver(event: DragEvent) {
      if (!dragged) return;
      event.preventDefault();
      if (dragged.over !== position) setDragged({ ...dragged, over: position });
    },
    onDrop(event: DragEvent) {
      event.preventDefault();
      if (dragged) run(move as Command, { variant: dragged.index, position });
    },
  });
  const idOf = (index: number | undefined): string => `variant-${strip ? 'strip' : 'row'}-${index}`;
  return (
    <div
      ref={list}
      className={strip ? styles.strip : styles.list}
      role="listbox"
      tabIndex={0}
      aria-label={i18n.t(strip ? 'variants.strip' : 'panel.variants')}
      aria-orientation={strip ? 'horizontal' : 'vertical'}
      aria-activedescendant={idOf(all[current]?.index)}
      onKeyDown={onKeyDown}
    >
      {all.map((variant, position) => (
        <div
          key={variant.index}
          id={idOf(variant.index)}
          role="option"
          aria-selected={variant.current}
          title={strip ? variant.label : undefined}
          data-target={dragged?.over === position && dragged.index !== variant.index}
          draggable={!commands.whyNot(move)}
          onClick={() => run(show, { index: variant.index })}
          onDragStart={() => setDragged({ index: variant.index })}
          onDragEnd={() => setDragged(undefined)}
          {...dropOn(position)}
        >
          <Thumbnail index={variant.index} />
          {children?.(variant)}
        </div>
      ))}
    </div>
  );
});
