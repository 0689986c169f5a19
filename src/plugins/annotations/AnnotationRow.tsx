import { Textarea } from '@fluentui/react-components';
import { DeleteRegular, ReOrderDotsVerticalRegular } from '@fluentui/react-icons';
import { computed } from 'mobx';
import { observer } from 'mobx-react-lite';
import { useMemo, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';
import { COMMANDS, WORKSPACE } from '../../core';
import { CommandButton, RefusalNote, useRun, useService, useT } from '../../workbench/kit';
import { Hint } from '../../workbench/kit/Hint';
import { flyTo } from './actions';
import styles from './annotations.module.css';
import { FOCUS } from './focus';
import { describe, isOnHiddenPart, remove, reorder, type Annotation } from './model';
import { useText } from './use-text';

/** The 1-based position that a row gets when it is dropped at `clientY`. */
function positionAt(row: Element, clientY: number): number {
  const others = [...row.parentElement!.children].filter((other) => other !== row);
  const above = others
    .map((other) => other.getBoundingClientRect())
    .filter(({ y, height }) => y + height / 2 < clientY);
  return above.length + 1;
}

export const AnnotationRow = observer(function AnnotationRow({
  annotation: shown,
}: {
  annotation: Annotation;
}): ReactNode {
  const run = useRun();
  const t = useT();
  const { selected } = useService(FOCUS);
  const disabled = useService(COMMANDS).whyNot(describe) !== undefined;
  const { uuid, title } = shown;
  const typed = useText(shown);
  const { scene } = useService(WORKSPACE);
  const hidden = useMemo(
    () => computed(() => scene !== undefined && isOnHiddenPart(shown, scene.context)),
    [scene, shown],
  ).get();
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const annotation = Number(title);
  const number = { number: title };

  const grab = ({ currentTarget, pointerId, clientY }: PointerEvent): void => {
    currentTarget.setPointerCapture(pointerId);
    setDrag({ from: clientY, to: clientY });
  };
  const drop = ({ currentTarget, clientY }: PointerEvent): void => {
    if (drag) run(reorder, { annotation, position: positionAt(currentTarget.closest('li')!, clientY) });
  };
  const step = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.key === 'Escape') setDrag(undefined);
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    run(reorder, { annotation, position: Math.max(1, annotation + by) });
  };

  return (
    <li
      data-selected={uuid === selected}
      data-dragged={Boolean(drag)}
      style={drag && { translate: `0 ${drag.to - drag.from}px` }}
    >
      <button
        type="button"
        className={styles.grip}
        aria-label={t('annotations.grip', number)}
        title={t('annotations.grip', number)}
        disabled={disabled}
        onPointerDown={grab}
        onPointerMove={({ clientY }) => drag && setDrag({ ...drag, to: clientY })}
        onPointerUp={drop}
        onLostPointerCapture={() => setDrag(undefined)}
        onKeyDown={step}
      >
        <ReOrderDotsVerticalRegular />
      </button>
      <button
        type="button"
        className={styles.number}
        aria-label={t('annotations.flyToNumber', number)}
        onClick={() => run(flyTo, { annotation })}
      >
        {title}
      </button>
      <Textarea
        size="small"
        appearance="filled-darker"
        dir="auto"
        className={styles.text}
        aria-label={t('annotations.named', number)}
        placeholder={t('annotations.placeholder')}
        disabled={disabled}
        {...typed.input}
      />
      <CommandButton
        command={remove}
        args={{ annotation }}
        icon={DeleteRegular}
        label={t('annotations.deleteNumber', number)}
        iconOnly
        size="small"
        appearance="subtle"
      />
      <RefusalNote of={typed} />
      {hidden && <Hint>{t('annotations.hidden')}</Hint>}
    </li>
  );
});
