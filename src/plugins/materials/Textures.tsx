import { ArrowDownloadRegular, ArrowUploadRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, useEffect, useState, type ReactNode } from 'react';
import { SLOTS, type Slot } from '../../contracts/material';
import { WORKSPACE, type Resolve } from '../../core';
import {
  CommandButton,
  EditNumber,
  EditSlider,
  FieldRow,
  Row,
  Section,
  ServicesContext,
  useDerived,
  useService,
  useT,
} from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { downloadTexture, uploadTexture } from './actions';
import { selectedMaterial } from './api';
import styles from './materials.module.css';
import { materials, removeTexture, set } from './model';
import { restyle } from './restyle';
import { textureImage } from './texture-image';

const THUMBNAIL_SIDE = 64;

/** A name for the image in each slot that has one. */
function imagesOf(get: Resolve): Partial<Record<Slot, string>> {
  const shown = selectedMaterial(get);
  const maps = shown ? restyle(shown, get(WORKSPACE).scene!.read(materials).materialEdits[shown.id] ?? {}, 1).maps : {};
  return Object.fromEntries(Object.entries(maps).map(([slot, { file }]) => [slot, file ?? shown!.id]));
}

const Thumbnail = observer(function Thumbnail({ slot, image }: { slot: Slot; image?: string }): ReactNode {
  const get = useContext(ServicesContext);
  const { stage } = useService(VIEWPORT);
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const shown = image && stage ? selectedMaterial(get) : undefined;
    let wanted = true;
    // A texture that does not load is reported by the viewport.
    const made =
      shown &&
      textureImage(get, shown, slot, THUMBNAIL_SIDE).then(
        (picture) => picture && URL.createObjectURL(picture),
        () => undefined,
      );
    void made?.then((address) => wanted && setUrl(address));
    return () => {
      wanted = false;
      setUrl(undefined);
      void made?.then((address) => address && URL.revokeObjectURL(address));
    };
  }, [get, stage, slot, image]);
  return <span className={styles.thumbnail}>{url && <img src={url} alt="" />}</span>;
});

export const Textures = observer(function Textures(): ReactNode {
  const images = useDerived(imagesOf);
  const t = useT();
  const small = { iconOnly: true, size: 'small', appearance: 'subtle' } as const;
  return (
    <Section title={t('materials.textures')}>
      <div>
        {SLOTS.map((slot) => (
          <Row
            gap="XXS"
            key={slot}
            className={styles.slot}
            role="group"
            aria-label={t(`materials.field.slot.${slot}`)}
            data-empty={!images[slot]}
          >
            <Thumbnail slot={slot} image={images[slot]} />
            <span>{t(`materials.field.slot.${slot}`)}</span>
            {images[slot] && (
              <CommandButton command={downloadTexture} args={{ slot }} icon={ArrowDownloadRegular} {...small} />
            )}
            {images[slot] && <CommandButton command={removeTexture} args={{ slot }} icon={DeleteRegular} {...small} />}
            <CommandButton command={uploadTexture} args={{ slot }} icon={ArrowUploadRegular} {...small} />
          </Row>
        ))}
      </div>
      {images.normal && <EditSlider edit={set} field="normalScale" />}
      {Object.keys(images).length > 0 && (
        <>
          <FieldRow>
            <EditNumber edit={set} field="tilingX" unit="×" />
            <EditNumber edit={set} field="tilingY" unit="×" />
          </FieldRow>
          <EditSlider edit={set} field="offsetX" />
          <EditSlider edit={set} field="offsetY" />
          <EditSlider edit={set} field="rotation" unit="°" />
        </>
      )}
    </Section>
  );
});
