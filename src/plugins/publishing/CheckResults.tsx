import { Spinner } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import type { SceneDocument } from '../../contracts/document';
import { offeredOf } from '../../core';
import { I18N } from '../../services';
import { Banner, Row, ServicesContext, Stack, variantLabelIn } from '../../workbench/kit';
import type { Checks } from './use-checks';

export const CheckResults = observer(function CheckResults({
  checks: { running, blockers, rulesOff, error },
  document,
}: {
  checks: Checks;
  document: SceneDocument;
}): ReactNode {
  const get = useContext(ServicesContext);
  const { t, language } = get(I18N);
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
  return blockers.map((finding, at) => {
    const labels = finding.variants.map((index) => variantLabelIn(get, document, index));
    return (
      <Banner key={at} intent="error">
        <Stack gap="XXS">
          <strong>{t('publishing.checks.blocks', { rule: finding.blockedBy! })}</strong>
          <p>
            {t(finding)} {t(finding.remedyDetail)}
          </p>
          {labels.length < offeredOf(document).length && (
            <p>{t('publishing.checks.in', { variants: new Intl.ListFormat(language).format(labels) })}</p>
          )}
        </Stack>
      </Banner>
    );
  });
});
