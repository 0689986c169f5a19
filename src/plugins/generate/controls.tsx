import { observer } from 'mobx-react-lite';
import { useState, type DragEvent, type ReactNode } from 'react';
import { I18N, MESSAGES, type ChosenFile } from '../../services';
import { droppedFiles, NAVIGATION, PathLink, useService } from '../../workbench/kit';
import styles from './generate.module.css';
import { ORDERS } from './orders';

type OnFiles = (files: ChosenFile[]) => void;

/** The props that make an element take dropped files. */
export function useDrop(
  onFiles: OnFiles,
): Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void> & { 'data-over': boolean } {
  const [over, setOver] = useState(false);
  const messages = useService(MESSAGES);
  const onDrag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') droppedFiles(event.dataTransfer).then(onFiles, messages.showError);
  };
  return { onDragOver: onDrag, onDragLeave: onDrag, onDrop: onDrag, 'data-over': over };
}

interface ChoicesProps<T> {
  label: string;
  value: T;
  choices: readonly T[];
  look?: 'segments' | 'swatches';
  labelOf(choice: T): string;
  /** For a swatch that is not a colour. */
  iconOf?(choice: T): ReactNode;
  onChoose(choice: T): void;
}

/** A segmented control, or a row of swatches. */
export function Choices<T extends string>({
  label,
  value,
  choices,
  look = 'segments',
  labelOf,
  iconOf,
  onChoose,
}: ChoicesProps<T>): ReactNode {
  return (
    <div role="group" aria-label={label} className={look === 'swatches' ? styles.swatches : styles.segments}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          data-choice={choice}
          aria-pressed={choice === value}
          {...(look === 'swatches' && { 'aria-label': labelOf(choice), title: labelOf(choice) })}
          onClick={() => onChoose(choice)}
        >
          {look === 'segments' ? labelOf(choice) : iconOf?.(choice)}
        </button>
      ))}
    </div>
  );
}

export const Cost = observer(function Cost({ credits }: { credits: number | undefined }): ReactNode {
  const offer = useService(ORDERS).offer.data;
  const i18n = useService(I18N);
  if (!offer || credits === undefined) return <span className={styles.cost} />;
  return (
    <span className={styles.cost} data-short={credits > Math.max(offer.credits, 0)}>
      {credits
        ? i18n.t('generate.cost', { credits: i18n.number(credits), balance: i18n.number(offer.credits) })
        : i18n.t('generate.free')}
    </span>
  );
});

export const EditorLink = observer(function EditorLink({ modelId }: { modelId: string }): ReactNode {
  const navigation = useService(NAVIGATION);
  const { t } = useService(I18N);
  const path = `/editor/gltf/${modelId}/0/false`;
  return navigation.canGo(path) && <PathLink path={path}>{t('upload.open')}</PathLink>;
});
