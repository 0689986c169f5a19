import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { I18N, OPEN_MODEL } from '../../services';
import { EditSelect, EditText, FactList, Section, useService, WithModel } from '../../workbench/kit';
import { details, set } from './model';

export default observer(function Panel(): ReactNode {
  const [{ scene, record }, i18n] = [useService(OPEN_MODEL), useService(I18N)];
  const { t } = i18n;
  return (
    <WithModel>
      <Section>
        <EditText edit={set} slice={details} field="name" whenEmpty={t('model.nameRequired')} />
        <EditSelect edit={set} slice={details} field="categories" />
      </Section>
      {scene && record && (
        <Section title={t('details.facts')}>
          <FactList
            facts={[
              [t('details.width'), i18n.size([scene.facts.size[0]])],
              [t('details.height'), i18n.size([scene.facts.size[1]])],
              [t('details.depth'), i18n.size([scene.facts.size[2]])],
              [t('details.triangles'), i18n.number(scene.facts.triangles)],
              [t('details.materials'), i18n.number(scene.facts.materials.length)],
              [t('details.textures'), i18n.number(scene.facts.textures)],
              [t('details.upload'), `${record.fileTypes[0]?.toUpperCase()} · ${i18n.bytes(record.uploadedBytes)}`],
            ]}
          />
        </Section>
      )}
    </WithModel>
  );
});
