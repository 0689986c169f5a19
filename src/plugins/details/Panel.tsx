import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Resolve } from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import {
  EditNumber,
  EditSelect,
  EditText,
  FactList,
  FieldRow,
  Section,
  useDerived,
  useService,
  useT,
  WithModel,
} from '../../workbench/kit';
import { productSize } from './api';
import { details, parts, set, shownParts, stated } from './model';

const sizeText = (get: Resolve): string => get(I18N).size(productSize(get));

const RealSize = observer(function RealSize(): ReactNode {
  return <bdi>{useDerived(sizeText)}</bdi>;
});

const Facts = observer(function Facts(): ReactNode {
  const { scene, source, record } = useService(OPEN_MODEL);
  const i18n = useService(I18N);
  const { t } = i18n;
  if (!scene || !source || !record) return null;
  const { facts, conversion } = source;
  return (
    <FactList
      facts={[
        [t('details.size'), <RealSize key="size" />],
        [
          t('details.triangles'),
          i18n.number(shownParts(facts, scene.read(parts)).reduce((sum, { triangles }) => sum + triangles, 0)),
        ],
        [t('details.materials'), i18n.number(facts.materials.length)],
        [t('details.textures'), i18n.number(facts.textures)],
        [
          t('details.upload'),
          <bdi key="upload">{`${conversion.format.toUpperCase()} · ${i18n.bytes(record.uploadedBytes)}`}</bdi>,
        ],
        ...(source.editorFile ? [[t('details.shown'), t('details.lighterCopy')] as [string, string]] : []),
      ]}
    />
  );
});

export default observer(function Panel(): ReactNode {
  const t = useT();
  return (
    <WithModel>
      <Section>
        <EditText edit={set} slice={details} field="name" whenEmpty={t('model.nameRequired')} />
        <EditSelect edit={set} slice={details} field="categories" />
        <EditText edit={set} slice={details} field="altText" />
        <EditText edit={set} slice={details} field="productUrl" />
      </Section>
      <Section title={t('details.stated')}>
        <FieldRow>
          <EditNumber edit={set} slice={stated} field="statedWidth" short={t('details.width')} length optional />
          <EditNumber edit={set} slice={stated} field="statedHeight" short={t('details.height')} length optional />
          <EditNumber edit={set} slice={stated} field="statedDepth" short={t('details.depth')} length optional />
        </FieldRow>
      </Section>
      <Section title={t('details.facts')}>
        <Facts />
      </Section>
    </WithModel>
  );
});
