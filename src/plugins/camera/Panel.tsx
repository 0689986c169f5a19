import { CameraRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, EditSlider, EditSwitch, Section, useField, useService, useT } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { lookFrom, SIDES, useAsStart } from './actions';
import styles from './camera.module.css';
import { camera, clearStart, limitZoom, set } from './model';

const ZOOM_STEPS = 20;
const NEAREST_SHARE = 0.2;

/**
 * Ranges from a fifth of the camera's distance to that distance. A user can zoom to the limit they want, and then drag
 * the slider to its end.
 */
const ZoomLimit = observer(function ZoomLimit(): ReactNode {
  const { distance } = useService(VIEWPORT);
  const step = Number(((distance * (1 - NEAREST_SHARE)) / ZOOM_STEPS).toPrecision(2));
  const min = Number((distance * NEAREST_SHARE).toPrecision(2));
  return (
    <EditSlider
      edit={limitZoom}
      field="minDistance"
      unit="m"
      range={{ min, step, max: Math.min(distance, min + step * ZOOM_STEPS) }}
    />
  );
});

const AutoRotate = observer(function AutoRotate(): ReactNode {
  const on = useField(camera, 'autoRotate');
  const locked = useField(camera, 'disableHorizontalRotation');
  return (
    <>
      <EditSwitch edit={set} slice={camera} field="autoRotate" disabled={locked} />
      {on && <EditSlider edit={set} slice={camera} field="autoRotateSpeed" disabled={locked} />}
    </>
  );
});

const StartView = observer(function StartView(): ReactNode {
  const chosen = useField(camera, 'cameraPositionX') !== null;
  const t = useT();
  return (
    <>
      <div role="group" aria-label={t(lookFrom.id)} className={styles.sides}>
        {SIDES.map((side) => (
          <CommandButton
            key={side}
            command={lookFrom}
            args={{ side }}
            label={t(`camera.field.side.${side}`)}
            size="small"
          />
        ))}
      </div>
      <CommandButton command={useAsStart} icon={CameraRegular} />
      {chosen && <CommandButton command={clearStart} appearance="subtle" />}
    </>
  );
});

export default function Panel(): ReactNode {
  return (
    <>
      <Section>
        <EditSlider edit={set} slice={camera} field="fov" unit="°" />
        <ZoomLimit />
        <StartView />
      </Section>
      <Section>
        <EditSwitch edit={set} slice={camera} field="disableHorizontalRotation" />
        <EditSwitch edit={set} slice={camera} field="disableVerticalRotation" />
        <AutoRotate />
      </Section>
    </>
  );
}
