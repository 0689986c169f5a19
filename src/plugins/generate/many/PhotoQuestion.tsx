import { ImageAddRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useCallback, type ReactNode } from 'react';
import { baseName } from '../../../contracts/files';
import { CommandButton, Row, useRun, useService, useT } from '../../../workbench/kit';
import { BATCH } from './batch';
import { mapTable } from './batch-actions';
import type { Item } from './item';
import styles from './many.module.css';
import { chooseRowPhoto } from './row-actions';

const MAX_CANDIDATES = 12;

function LocalPhoto({ file }: { file: Blob }): ReactNode {
  const show = useCallback(
    (image: HTMLImageElement) => {
      const url = URL.createObjectURL(file);
      image.src = url;
      return () => URL.revokeObjectURL(url);
    },
    [file],
  );
  return <img ref={show} alt="" loading="lazy" decoding="async" />;
}

const Candidates = observer(function Candidates({ item }: { item: Item }): ReactNode {
  const { photos } = useService(BATCH).state;
  const run = useRun();
  const { key, candidates } = item.state.product;
  return candidates.slice(0, MAX_CANDIDATES).map((path) => (
    <button
      key={path}
      type="button"
      title={path}
      className={styles.candidate}
      onClick={() => run(mapTable, { photos: { [key]: path } })}
    >
      <LocalPhoto file={photos.get(path)!.file} />
      <bdi>{baseName(path)}</bdi>
    </button>
  ));
});

/** For a product that has no photo, or several that fit. One in the library keeps the photo that it has. */
export const PhotoQuestion = observer(function PhotoQuestion({ item }: { item: Item }): ReactNode {
  const t = useT();
  const { photoFault, candidates } = item.state.product;
  if (!photoFault || !item.target || item.target.photo) return null;
  return (
    <>
      <p data-tone="error">{candidates.length ? t('generate.row.whichPhoto') : t(photoFault)}</p>
      <Row wrap>
        {candidates.length > 0 && <Candidates item={item} />}
        <CommandButton
          command={chooseRowPhoto}
          args={{ row: item.row }}
          label={t(candidates.length ? 'generate.row.otherPhoto' : 'generate.pick')}
          icon={ImageAddRegular}
          size="small"
        />
      </Row>
    </>
  );
});
