import { Field, Select } from '@fluentui/react-components';
import { GridRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { COMMANDS, PLUGINS, readListing } from '../../core';
import { I18N, OPEN_MODEL } from '../../services';
import { CommandButton, FactList, go, Section, StatusBadge, useRun, useService, WithModel } from '../../workbench/kit';
import { LIBRARY_PATH } from './paths';

const Variants = observer(function Variants(): ReactNode {
  const { scene } = useService(OPEN_MODEL);
  const plugins = useService(PLUGINS);
  const { t } = useService(I18N);
  const run = useRun();
  const show = useService(COMMANDS).find('variants.show');
  if (!scene || !show || scene.document.variants.length < 2) return null;
  return (
    <Field label={t('library.variant')}>
      <Select value={scene.variant} onChange={(_, { value }) => run(show, { index: Number(value) })}>
        {scene.document.variants.map(({ index }) => (
          <option key={index} value={index} dir="auto">
            {readListing(scene.document, plugins.all('slices'), index).variantName ||
              t(index ? 'library.variant.numbered' : 'library.variant.original', { index })}
          </option>
        ))}
      </Select>
    </Field>
  );
});

/** The panel beside the preview, for a user who may view a draft but not change it. */
export default observer(function Summary(): ReactNode {
  const { record } = useService(OPEN_MODEL);
  const i18n = useService(I18N);
  const { t } = i18n;
  return (
    <>
      {record && (
        <WithModel>
          <Section>
            <FactList
              facts={[
                [t('library.column.name'), <bdi key="name">{record.name}</bdi>],
                [t('library.field.status'), <StatusBadge key="status" status={record.status} />],
                [
                  t('library.field.categories'),
                  record.categories.map((name) => t(`library.field.categories.${name}`)).join(', ') || '–',
                ],
                [t('library.column.changed'), i18n.dateTime(record.updatedTime)],
                [t('library.column.by'), record.updatedBy ?? t('library.formerMember')],
              ]}
            />
            <Variants />
          </Section>
        </WithModel>
      )}
      <Section>
        <CommandButton command={go} args={{ path: LIBRARY_PATH }} label={t('library.back')} icon={GridRegular} />
      </Section>
    </>
  );
});
