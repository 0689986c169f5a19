import { ArrowSwapRegular, ArrowUploadRegular, CopyRegular, DeleteRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { foldCase } from '../../contracts/letter-case';
import { skuWarnings } from '../../contracts/messages';
import { WORKSPACE } from '../../core';
import { OPEN_MODEL } from '../../services';
import {
  ButtonRow,
  CommandButton,
  EditSwitch,
  EditText,
  Section,
  useDerived,
  useRefusal,
  useService,
  useSkuWarning,
  useT,
  WithModel,
} from '../../workbench/kit';
import { VariantBadge } from '../../workbench/kit/VariantBadge';
import { deleteVariant, link, offerOriginal } from './actions';
import { listVariants, type ListedVariant } from './listing';
import { copy, set, variant } from './model';
import { replace, upload } from './upload-actions';
import { VariantList } from './VariantList';
import styles from './variants.module.css';

const describe = ({ index, label, sku }: ListedVariant): ReactNode => (
  <>
    <span className={styles.label}>
      <bdi>{label}</bdi>
      {sku && <small dir="auto">{sku}</small>}
    </span>
    <VariantBadge index={index} />
  </>
);

const Sku = observer(function Sku(): ReactNode {
  const all = useDerived(listVariants);
  const t = useT();
  const { sku = '' } = all.find(({ current }) => current) ?? {};
  const twin = all.find((other) => sku && !other.current && foldCase(other.sku) === foldCase(sku));
  const elsewhere = useSkuWarning(sku, useService(OPEN_MODEL).id);
  const warning = twin ? skuWarnings.shared({ sku, other: twin.label }) : elsewhere;
  return <EditText edit={set} slice={variant} field="sku" warning={warning && t(warning)} />;
});

export default observer(function Panel(): ReactNode {
  const { scene } = useService(WORKSPACE);
  const t = useT();
  const mayWithdraw = useRefusal(offerOriginal) === undefined;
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
        <Sku />
        {Boolean(scene?.variant) && <CommandButton command={deleteVariant} icon={DeleteRegular} appearance="subtle" />}
        {scene?.variant === 0 && mayWithdraw && <EditSwitch edit={offerOriginal} field="offered" />}
      </Section>
      <Section>
        <EditSwitch edit={link} field="linked" />
        <CommandButton command={replace} icon={ArrowSwapRegular} />
      </Section>
    </WithModel>
  );
});
