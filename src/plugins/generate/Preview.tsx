import { observer } from 'mobx-react-lite';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { toMessage, type Message } from '../../contracts/message';
import { useT } from '../../workbench/kit';
import styles from './generate.module.css';
import { PreviewStage } from './preview-stage';

export default observer(function Preview({ glb, wall }: { glb: string; wall: boolean }): ReactNode {
  const t = useT();
  const host = useRef<HTMLDivElement>(null);
  const stage = useRef<PreviewStage>(undefined);
  const [failure, setFailure] = useState<Message>();
  const label = t('generate.preview');

  useEffect(
    () => () => {
      stage.current?.dispose();
      stage.current = undefined;
    },
    [],
  );
  useEffect(() => {
    const show = async (): Promise<void> => {
      if (!stage.current) stage.current = new PreviewStage(host.current!);
      await stage.current.show(glb, wall, label);
    };
    show().catch((error: unknown) => setFailure(toMessage(error)));
  }, [glb, wall, label]);

  return (
    <>
      <div ref={host} className={styles.stage} />
      {failure && <p className={styles.caption}>{t('generate.noPreview', { cause: failure })}</p>}
    </>
  );
});
