import { ArrowUploadRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, EditSwitch, Section, useField, useT } from '../../workbench/kit';
import { Hint } from '../../workbench/kit/Hint';
import { replaceUsdz } from './actions';
import { clearUsdz, ownUsdz, placement, set } from './model';

export default observer(function Panel(): ReactNode {
  const name = useField(ownUsdz, 'usdzName');
  const t = useT();
  return (
    <>
      <Section>
        <EditSwitch edit={set} slice={placement} field="verticalPlacement" />
        <Hint>{t('ar.wall.about')}</Hint>
        <EditSwitch edit={set} slice={placement} field="allowScaling" />
        <Hint>{t('ar.scaling.about')}</Hint>
      </Section>
      <Section title={t('ar.ios')}>
        <Hint>{name ? t('ar.own', { name }) : t('ar.made')}</Hint>
        <CommandButton command={replaceUsdz} icon={ArrowUploadRegular} />
        {name && <CommandButton command={clearUsdz} appearance="subtle" />}
      </Section>
    </>
  );
});
