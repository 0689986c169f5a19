import { Spinner } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { DraftFinding } from '../../contracts/audit';
import type { SceneDocument } from '../../contracts/document';
import { offeredOf } from '../../core';
import { Banner, Row, Stack, useT } from '../../workbench/kit';
import type { Checks } from './use-checks';

/** A rule may word its finding for each variant, and the list below marks them all. */
const MAX_SHOWN = 3;

export const isBlocked = (blockers: DraftFinding[], index: number): boolean =>
  blockers.some(({ variants }) => variants.includes(index));

const RuleBanner = observer(function RuleBanner({ findings }: { findings: DraftFinding[] }): ReactNode {
  const t = useT();
  const shown = findings.slice(0, MAX_SHOWN);
  const lines = new Set([...shown.map((finding) => t(finding)), ...shown.map(({ remedyDetail }) => t(remedyDetail))]);
  return (
    <Banner intent="error">
      <Stack gap="XXS">
        <strong>{t('publishing.checks.blocks', { rule: findings[0]!.blockedBy! })}</strong>
        {[...lines].map((line) => (
          <p key={line}>{line}</p>
        ))}
      </Stack>
    </Banner>
  );
});

export const CheckResults = observer(function CheckResults({
  checks: { running, blockers, rulesOff, error },
  document,
}: {
  checks: Checks;
  document: SceneDocument;
}): ReactNode {
  const t = useT();
  if (running)
    return (
      <Row role="status">
        <Spinner size="extra-tiny" aria-hidden />
        {t('publishing.checks.running')}
      </Row>
    );
  if (rulesOff) return <Banner intent="error">{t(rulesOff)}</Banner>;
  if (error) return <Banner intent="warning">{t('publishing.checks.failed', { cause: error })}</Banner>;
  if (!blockers.length) return <Banner intent="success">{t('publishing.checks.passed')}</Banner>;
  const rules = [...new Set(blockers.map(({ rule }) => rule))];
  const isSomeFree = offeredOf(document).some((index) => !isBlocked(blockers, index));
  return (
    <>
      {rules.map((rule) => (
        <RuleBanner key={rule} findings={blockers.filter((finding) => finding.rule === rule)} />
      ))}
      {isSomeFree && <p>{t('publishing.checks.others')}</p>}
    </>
  );
});
