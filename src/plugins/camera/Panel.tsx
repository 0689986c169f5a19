import { CameraRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, EditSlider, EditSwitch, Section, useField, useService } from '../../workbench/kit';
import { VIEWPORT } from '../viewport/api';
import { useAsStart } from './actions';
import { camera, clearStart, set } from './model';

const ZOOM_STEPS = 20;
const NEAREST_SHARE = 0.2;

/** From a fifth of the camera's distance up to that distance, so a user can zoom to the limit they want and drag to the end. */
const ZoomLimit = observer(function ZoomLimit(): ReactNode {
  const { distance } = useService(VIEWPORT);
  const step = Number(((distance * (1 - NEAREST_SHARE)) / ZOOM_STEPS).toPrecision(2));
  const min = Number((distance * NEAREST_SHARE).toPrecision(2));
  return (
    <EditSlider
      edit={set}
      slice={camera}
      field="minDistance"
      unit="m"
      range={{ min, step, max: Math.min(distance, min + step * ZOOM_STEPS) }}
    />
  );
});

const StartView = observer(function StartView(): ReactNode {
  const chosen = useField(camera, 'cameraPositionX') !== null;
  return (
    <>
      <CommandButton command={useAsStart} icon={CameraRegular} />
      {chosen && <CommandButton command={clearStart} appearance="subtle" />}
    </>
  );
});

export default function Panel(): ReactNode {
  return (
    <Section>
      <EditSlider edit={set} slice={camera} field="fov" unit="°" />
      <ZoomLimit />
      <EditSwitch edit={set} slice={camera} field="disableHorizontalRotation" />
      <EditSwitch edit={set} slice={camera} field="disableVerticalRotation" />
      <StartView />
    </Section>
  );
}
