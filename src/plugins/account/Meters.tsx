import { ProgressBar } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { CompanyUsage } from '../../contracts/company';
import { UNLIMITED, type Quota } from '../../contracts/plans';
import { I18N } from '../../services';
import { Stack, useService } from '../../workbench/kit';
import styles from './account.module.css';

const NEARLY_FULL = 0.8;

const Meter = observer(function Meter({ of: name, usage }: { of: keyof Quota; usage: CompanyUsage }): ReactNode {
  const i18n = useService(I18N);
  const used = usage.used[name];
  const quota = usage.quota[name];
  const unlimited = quota >= UNLIMITED[name];
  const show = (value: number): string => (name === 'storageBytes' ? i18n.bytes(value) : i18n.number(value));
  const label = i18n.t(`account.usage.${name}`);
  const bound = unlimited ? i18n.t('account.usage.unlimited') : i18n.t('account.usage.of', { quota: show(quota) });
  const share = quota ? Math.min(1, used / quota) : 1;
  return (
    <Stack className={styles.meter} role="group" aria-label={label}>
      <span>{label}</span>
      <p>
        <strong>{show(used)}</strong> {bound}
      </p>
      {!unlimited && (
        <ProgressBar
          thickness="large"
          value={share}
          color={used > quota ? 'error' : share >= NEARLY_FULL ? 'warning' : 'brand'}
          aria-label={label}
          aria-valuetext={`${show(used)} ${bound}`}
        />
      )}
    </Stack>
  );
});

export function Meters({ usage }: { usage: CompanyUsage }): ReactNode {
  return (
    <div className={styles.meters}>
      {(['storageBytes', 'models', 'users'] as const).map((name) => (
        <Meter key={name} of={name} usage={usage} />
      ))}
    </div>
  );
}
