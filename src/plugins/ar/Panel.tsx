import { ArrowUploadRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CommandButton, EditSwitch, Section, useField, useT } from '../../workbench/kit';
import { replaceUsdz } from './actions';
import { clearUsdz, ownUsdz, placement, set } from './model';

export default observer(function Panel(): ReactNode {
  const [name, t] = [useField(ownUsdz, 'usdzName'), useT()];
  return (
    <>
      <Section>
        <EditSwitch edit={set} slice={placement} field="verticalPlacement" />
      </Section>
      <Section title={t('ar.ios')}>
        <p>{name ? t('ar.own', { name }) : t('ar.made')}</p>
        <CommandButton command={replaceUsdz} icon={ArrowUploadRegular} />
        {name && <CommandButton command={clearUsdz} appearance="subtle" />}
      </Section>
    </>
  );
});
