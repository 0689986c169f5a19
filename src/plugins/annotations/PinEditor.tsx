import { Button, Popover, PopoverSurface, Textarea, type PositioningImperativeRef } from '@fluentui/react-components';
import { DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Stage } from '../../stage';
import { RefusalNote, ServicesContext, useField, useRun, useService, useT } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { setEditing } from './actions';
import styles from './annotations.module.css';
import { FOCUS } from './focus';
import { annotations, remove, type Annotation } from './model';
import { useText } from './use-text';

const Form = observer(function Form({ stage, annotation: shown }: { stage: Stage; annotation: Annotation }): ReactNode {
  const get = useContext(ServicesContext);
  const run = useRun();
  const t = useT();
  const { uuid, title } = shown;
  const typed = useText(shown);
  const annotation = Number(title);
  const pin = stage.overlay.querySelector<HTMLElement>(`[data-uuid="${CSS.escape(uuid)}"]`);
  // On a narrow screen the 3D view may be behind the panel that added the pin.
  const target = pin?.offsetParent ? pin : (document.activeElement as HTMLElement);
  const [anchor] = useState(target);
  const closed = useRef(false);
  const close = (change?: () => void): void => {
    // Restoring the focus makes the popover ask to close a second time.
    if (closed.current) return;
    closed.current = true;
    change?.();
    setEditing(get, undefined);
    (anchor.isConnected ? anchor : stage.canvas).focus();
  };
  // Text that is refused stays here or, after a click elsewhere, in the panel.
  const accept = (): void => void typed.commit().then((refusal) => refusal ?? close());
  const discard = (): void =>
    close(() => {
      typed.drop();
      run(remove, { annotation });
    });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    accept();
  };
  const positioningRef = useRef<PositioningImperativeRef>(null);
  useEffect(() => {
    const follow = (): void => positioningRef.current?.updatePosition();
    stage.hotspots?.select(undefined);
    stage.view.hold(true);
    stage.addEventListener('drawn', follow);
    return () => {
      stage.removeEventListener('drawn', follow);
      stage.view.hold(stage.hotspots?.selected !== undefined);
    };
  }, [stage]);
  return (
    // Only Escape drops what was typed: a click elsewhere keeps it.
    <Popover
      open
      withArrow
      trapFocus
      size="small"
      positioning={{ target: anchor, position: 'below', positioningRef }}
      onOpenChange={({ type }) => close(type === 'keydown' ? typed.drop : typed.commit)}
    >
      <PopoverSurface
        onKeyDownCapture={({ key }) => key === 'Escape' && close(typed.drop)}
        aria-label={t('annotations.named', { number: title })}
        className={styles.editor}
      >
        <Textarea
          dir="auto"
          aria-label={t('annotations.field.desc')}
          placeholder={t('annotations.placeholder')}
          {...typed.input}
          onBlur={undefined}
          onKeyDown={onKeyDown}
        />
        <RefusalNote of={typed} />
        <Button
          appearance="subtle"
          icon={<DeleteRegular />}
          aria-label={t('annotations.deleteNumber', { number: title })}
          onClick={discard}
        />
        <Button appearance="primary" onClick={accept}>
          {t('annotations.ok')}
        </Button>
      </PopoverSurface>
    </Popover>
  );
});

/** Opens at a pin that was just added or double-clicked. */
export default observer(function PinEditor(): ReactNode {
  const get = useContext(ServicesContext);
  const { stage } = useService(VIEWPORT);
  const { editing } = useService(FOCUS);
  const annotation = useField(annotations, 'annotations').find(({ uuid }) => uuid === editing);
  // Stop editing if an undo removes the pin, so that a redo does not reopen its editor.
  useEffect(() => void (annotation || setEditing(get, undefined)), [annotation, get]);
  return stage && annotation && <Form key={annotation.uuid} stage={stage} annotation={annotation} />;
});
