import { observer } from 'mobx-react-lite';
import { useEffect, useState, type ReactNode } from 'react';
import { OPEN_MODEL } from '../../services';
import { NAVIGATION, useService, useT } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import styles from './poster.module.css';

const SHOWN_MS = 5000;

/** Briefly shows a new model's library thumbnail. */
export default observer(function FirstThumbnail(): ReactNode {
  const { stage } = useService(VIEWPORT);
  const { record } = useService(OPEN_MODEL);
  const { visit } = useService(NAVIGATION);
  const t = useT();
  const [loaded, setLoaded] = useState<string>();
  const [seen, setSeen] = useState<string>();
  const id = stage && visit?.params.newModel === 'true' && record?.thumbnailUrl ? record.id : undefined;
  useEffect(() => {
    const timer = setTimeout(() => setSeen(loaded), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [loaded]);
  if (!id || id === seen) return null;
  return (
    <figure className={styles.preview}>
      <img
        src={record!.thumbnailUrl}
        alt={t('poster.thumbnail')}
        width={300}
        height={300}
        onLoad={() => setLoaded(id)}
        onError={() => setSeen(id)}
      />
      <figcaption aria-hidden>{t('poster.thumbnail')}</figcaption>
    </figure>
  );
});
