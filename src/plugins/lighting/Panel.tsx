import type { ReactNode } from 'react';
import { EditColour, EditSelect, EditSlider, Section } from '../../workbench/kit';
import { lighting, set } from './model';

export default function Panel(): ReactNode {
  return (
    <>
      <Section>
        <EditSelect edit={set} slice={lighting} field="hdrEnv" />
        <EditColour edit={set} slice={lighting} field="backgroundColor" />
      </Section>
      <Section>
        <EditSlider edit={set} slice={lighting} field="directIntensity" />
        <EditColour edit={set} slice={lighting} field="directColor" />
      </Section>
      <Section>
        <EditSlider edit={set} slice={lighting} field="ambientIntensity" />
        <EditColour edit={set} slice={lighting} field="ambientColor" />
      </Section>
    </>
  );
}
