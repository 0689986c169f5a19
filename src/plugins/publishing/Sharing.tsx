import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { CONFIG } from '../../services';
import { Banner, CopyField, ManualLink, QrCode, useService, useT } from '../../workbench/kit';
import styles from './publishing.module.css';

/** A link, with its QR code and whatever else there is to say of it. */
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
      <div className={styles.live}>
        <QrCode text={`${url}&source=qr`} label={t('publishing.code')} />
        <div>
          <CopyField label={label} value={url} />
          {children}
        </div>
      </div>
      {loopback && (
        <Banner intent="info">
          {t('publishing.loopback', { address: new URL(publicUrl).host })}{' '}
          <ManualLink page="operating#reaching-plinth-from-a-phone">{t('publishing.loopback.more')}</ManualLink>
        </Banner>
      )}
    </>
  );
});
