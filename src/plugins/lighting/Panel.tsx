import { ArrowUploadRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { OPEN_MODEL } from '../../services';
import {
  CommandButton,
  EditColour,
  EditSelect,
  EditSlider,
  EditSwitch,
  Section,
  SwitchRow,
  useEdit,
  useService,
  useT,
} from '../../workbench/kit';
import { uploadEnvironment } from './actions';
import { Environments } from './Environments';
import { copyToAll, hasOwnBackground, lighting, reset, set, type Lighting } from './model';

const CopyToAll = observer(function CopyToAll(): ReactNode {
  const { scene } = useService(OPEN_MODEL);
  return scene && scene.document.variants.length > 1 && <CommandButton command={copyToAll} />;
});

const Background = observer(function Background(): ReactNode {
  const own = useEdit<boolean, Lighting>({ edit: set, slice: lighting, field: 'ownBackground' });
  const colour = useEdit<string, Lighting>({ edit: set, slice: lighting, field: 'backgroundColor' });
  const checked = hasOwnBackground({ ownBackground: own.value, backgroundColor: colour.value });
  return (
    <>
      <SwitchRow label={own.label} checked={checked} disabled={own.disabled} onChange={own.set} />
      {checked && <EditColour edit={set} slice={lighting} field="backgroundColor" />}
    </>
  );
});

export default observer(function Panel(): ReactNode {
  const t = useT();
  return (
    <>
      <Section>
        <Environments />
        <CommandButton command={uploadEnvironment} icon={ArrowUploadRegular} />
        <EditSlider edit={set} slice={lighting} field="envRotation" unit="°" />
      </Section>
      <Section>
        <EditSlider edit={set} slice={lighting} field="directIntensity" />
        <EditColour edit={set} slice={lighting} field="directColor" />
        <EditSlider edit={set} slice={lighting} field="ambientIntensity" />
        <EditColour edit={set} slice={lighting} field="ambientColor" />
      </Section>
      <Section title={t('lighting.picture')}>
        <EditSwitch edit={set} slice={lighting} field="trueColor" />
        <EditSlider edit={set} slice={lighting} field="exposure" />
        <EditSelect edit={set} slice={lighting} field="toneMapping" />
        <Background />
        <EditSwitch edit={set} slice={lighting} field="transparentBackground" />
      </Section>
      <Section>
        <CopyToAll />
        <CommandButton command={reset} appearance="subtle" />
      </Section>
    </>
  );
});
