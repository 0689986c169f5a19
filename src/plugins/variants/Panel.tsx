import { ArrowSwapRegular, ArrowUploadRegular, CopyRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { WORKSPACE } from '../../core';
import {
  ButtonRow,
  CommandButton,
  EditSwitch,
  EditText,
  Section,
  StatusBadge,
  useService,
  useT,
  WithModel,
} from '../../workbench/kit';
import { deleteVariant, link } from './actions';
import type { ListedVariant } from './listing';
import { copy, set, variant } from './model';
import { replace, upload } from './upload-actions';
import { VariantList } from './VariantList';
import styles from './variants.module.css';

const describe = ({ label, sku, published }: ListedVariant): ReactNode => (
  <>
    <span className={styles.label}>
      <bdi>{label}</bdi>
      {sku && <small dir="auto">{sku}</small>}
    </span>
    <StatusBadge status={published ? 'PUBLISHED' : 'DRAFT'} />
  </>
);

export default observer(function Panel(): ReactNode {
  const { scene } = useService(WORKSPACE);
  const t = useT();
  return (
    <WithModel>
      <Section>
        <VariantList>{describe}</VariantList>
        <ButtonRow>
          <CommandButton command={copy} label={t('variants.copy.short')} icon={CopyRegular} />
          <CommandButton command={upload} label={t('variants.upload.short')} icon={ArrowUploadRegular} />
        </ButtonRow>
      </Section>
      <Section title={t('variants.current')}>
        <EditText edit={set} slice={variant} field="variantName" />
        <EditText edit={set} slice={variant} field="sku" />
        {Boolean(scene?.variant) && <CommandButton command={deleteVariant} icon={DeleteRegular} appearance="subtle" />}
      </Section>
      <Section>
        <EditSwitch edit={link} field="linked" />
        <CommandButton command={replace} icon={ArrowSwapRegular} />
      </Section>
    </WithModel>
  );
});
