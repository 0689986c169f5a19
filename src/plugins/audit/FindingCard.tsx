import { LightbulbRegular, ProhibitedFilled, WarningFilled, WrenchRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import type { DraftFinding } from '../../contracts/audit';
import type { SceneDocument } from '../../contracts/document';
import { I18N } from '../../services';
import { CommandButton, Row, ServicesContext, Stack, variantLabelIn } from '../../workbench/kit';
import { fix } from './actions';
import styles from './audit.module.css';
import { fixesOf } from './fixes';

export const FindingCard = observer(function FindingCard({
  finding,
  document,
}: {
  finding: DraftFinding;
  document: SceneDocument;
}): ReactNode {
  const get = useContext(ServicesContext);
  const i18n = get(I18N);
  const { t } = i18n;
  const { rule, severity, budget, variants, plugin, remedyDetail, blockedBy } = finding;
  const fixes = fixesOf(finding, get);
  const Icon = blockedBy ? ProhibitedFilled : severity === 'warning' ? WarningFilled : LightbulbRegular;
  const where =
    variants.length < document.variants.length &&
    new Intl.ListFormat(i18n.language).format(variants.map((index) => variantLabelIn(get, document, index)));
  return (
    <li className={styles.finding} data-severity={severity} data-blocks={Boolean(blockedBy)}>
      <Icon role="img" aria-hidden={false} aria-label={t(`audit.severity.${severity}`)} />
      <Stack gap="XS">
        {blockedBy && <strong>{t('audit.blocks', { rule: blockedBy })}</strong>}
        <p>{t(finding)}</p>
        <p className={styles.quiet}>{t(remedyDetail)}</p>
        <small>{[plugin ?? budget, where].filter(Boolean).join(' · ')}</small>
        <Row wrap gap="XS" align="stretch" className={styles.fixes}>
          {fixes.map(({ label }, choice) => (
            <CommandButton
              key={label}
              command={fix}
              args={{ rule, variant: variants[0], choice }}
              label={label}
              icon={choice ? undefined : WrenchRegular}
              size="small"
            />
          ))}
        </Row>
      </Stack>
    </li>
  );
});
