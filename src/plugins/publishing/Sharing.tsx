import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CONFIG } from '../../services';
import { Banner, CopyField, ManualLink, QrCode, Row, Stack, useService, useT } from '../../workbench/kit';
import styles from './publishing.module.css';

/** A link, with its QR code and any details about it. */
export const Sharing = observer(function Sharing({
  url,
  label,
  children,
}: {
  url: string;
  label: string;
  children: ReactNode;
}): ReactNode {
  const { loopback, publicUrl } = useService(CONFIG);
  const t = useT();
  return (
    <>
      <Row wrap gap="XXL" justify="center">
        <QrCode text={`${url}&source=qr`} label={t('publishing.code')} />
        <Stack gap="XL" className={styles.details}>
          <CopyField label={label} value={url} />
          {children}
        </Stack>
      </Row>
      {loopback && (
        <Banner intent="info">
          {t('publishing.loopback', { address: new URL(publicUrl).host })}{' '}
          <ManualLink page="operating#reaching-plinth-from-a-phone">{t('publishing.loopback.more')}</ManualLink>
        </Banner>
      )}
    </>
  );
});
