import type { ReactNode } from 'react';
import { EditSlider, Section } from '../../workbench/kit';
import { set, shadows } from './model';

export default function Panel(): ReactNode {
  return (
    <Section>
      <EditSlider edit={set} slice={shadows} field="shadowSoftness" />
      <EditSlider edit={set} slice={shadows} field="shadowOpacity" />
    </Section>
  );
}
