import { Button, Checkbox, Field, Input, Radio, RadioGroup } from '@fluentui/react-components';
import { CopyRegular, OpenRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useRef, type ReactNode } from 'react';
import { ALT_MARKER, SHOPIFY_GUIDELINES, STORE_CATEGORIES, type Store } from './contract/shopify';
import { I18N, SESSION } from '../../services';
import { AccountCard, CommandButton, Row, useRun, useService, useT } from '../../workbench/kit';
import { Connection } from './Connection';
import { typedPrefix } from './prefix';
import { copyAltTag, faultsIn, save, set, updateAddress } from './set-up-actions';
import styles from './shopify.module.css';
import { WIZARD, type Form } from './wizard';

function useStoreForm(): { form: Form; readOnly: boolean; faultOf(field: keyof Form): string | undefined } {
  const { form, state } = useService(WIZARD);
  const session = useService(SESSION);
  const t = useT();
  const faults = state.checked ? faultsIn(form) : {};
  return { form, readOnly: !session.has('companyW'), faultOf: (field) => faults[field] && t(faults[field]) };
}

const Address = observer(function Address(): ReactNode {
  const { form, readOnly, faultOf } = useStoreForm();
  const run = useRun();
  const t = useT();
  return (
    <Field label={t('shopify.field.shopifyUrl')} validationMessage={faultOf('shopifyUrl')}>
      <Row className={styles.line}>
        <Input
          dir="ltr"
          inputMode="url"
          placeholder="your-store.myshopify.com"
          disabled={readOnly}
          value={form.shopifyUrl}
          onChange={(_, { value }) => run(set, { shopifyUrl: value })}
          onKeyDown={({ key }) => key === 'Enter' && run(updateAddress)}
        />
        <CommandButton command={updateAddress} />
      </Row>
    </Field>
  );
});

const Settings = observer(function Settings({ store: { offer } }: { store: Store }): ReactNode {
  const { form, readOnly, faultOf } = useStoreForm();
  const run = useRun();
  const t = useT();
  const slashHeld = useRef(false);
  function typePrefix(typed: string): void {
    const { prefix, held } = typedPrefix(form.productUrlPrefix, typed, slashHeld.current);
    slashHeld.current = held;
    run(set, { productUrlPrefix: prefix });
  }
  return (
    <AccountCard title={t('shopify.products.title')} about={t('shopify.products.about')}>
      <fieldset className={styles.categories}>
        <legend>{t('shopify.categories')}</legend>
        {STORE_CATEGORIES.map((name) => (
          <Checkbox
            key={name}
            label={t(`shopify.field.${name}`)}
            disabled={readOnly}
            checked={form[name]}
            onChange={(_, { checked }) => run(set, { [name]: checked === true })}
          />
        ))}
        {!offer.photos && <p>{t('shopify.skip.noPhotos')}</p>}
        {offer.photos && form.furniture && !offer.furniture && <p>{t('shopify.skip.noProvider')}</p>}
      </fieldset>
      <Field
        label={t('shopify.field.productUrlPrefix')}
        hint={t('shopify.prefix.hint')}
        validationMessage={faultOf('productUrlPrefix')}
      >
        <Input
          dir="ltr"
          inputMode="url"
          placeholder="https://example.com/products"
          disabled={readOnly}
          value={form.productUrlPrefix}
          onChange={(_, { value }) => typePrefix(value)}
          onBlur={() => (slashHeld.current = false)}
          onKeyDown={({ key }) => key === 'Enter' && run(save)}
        />
      </Field>
      <Field label={t('shopify.field.dimensionUnit')} hint={t('shopify.unit.hint')}>
        <RadioGroup
          layout="horizontal"
          className={styles.units}
          disabled={readOnly}
          value={form.dimensionUnit}
          onChange={(_, { value }) => run(set, { dimensionUnit: value as Form['dimensionUnit'] })}
        >
          <Radio value="cm" label={t('shopify.unit.cm')} />
          <Radio value="ft" label={t('shopify.unit.ft')} />
        </RadioGroup>
      </Field>
      <div>
        <CommandButton command={save} />
      </div>
    </AccountCard>
  );
});

export const StoreStep = observer(function StoreStep({ store }: { store: Store }): ReactNode {
  const { t, language } = useService(I18N);
  const editor =
    store.connection?.themeEditorUrl ??
    (store.shopifyUrl && `https://${store.shopifyUrl}/admin/themes/current/editor?template=product`);
  return (
    <>
      <div className={styles.pair}>
        <AccountCard title={t('shopify.store.title')} about={t('shopify.store.about')}>
          <Address />
          <Connection store={store} />
        </AccountCard>
        <Settings store={store} />
      </div>
      {store.offer.photos && (
        <AccountCard title={t('shopify.mark.title')} about={t('shopify.mark.about')}>
          <Row wrap className={styles.marker}>
            <Input dir="ltr" readOnly data-copyable aria-label={t('shopify.altTag')} value={ALT_MARKER} />
            <CommandButton command={copyAltTag} icon={CopyRegular} />
          </Row>
          <iframe
            className={styles.guidelines}
            title={t('shopify.guidelines')}
            src={`${SHOPIFY_GUIDELINES}?lang=${language}`}
            onLoad={fitToContent}
          />
        </AccountCard>
      )}
      <AccountCard title={t('shopify.theme.title')} about={t('shopify.theme.about')}>
        <div>
          <Button as="a" href={editor || undefined} target="_blank" disabled={!editor} icon={<OpenRegular />}>
            {t('shopify.theme.open')}
          </Button>
        </div>
      </AccountCard>
    </>
  );
});

/** The page is Plinth's own, so the frame can take its height and need no scroll bar. */
function fitToContent({ currentTarget: frame }: { currentTarget: HTMLIFrameElement }): void {
  const body = frame.contentDocument?.body;
  if (body) new ResizeObserver(() => (frame.style.height = `${body.offsetHeight + 1}px`)).observe(body);
}
