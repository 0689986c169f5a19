import { ArrowClockwiseRegular, CheckmarkCircleFilled, WarningFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useEffect, useRef, type ReactNode } from 'react';
import { I18N } from '../../services';
import {
  Banner,
  CommandButton,
  EditSelect,
  EditSwitch,
  List,
  Row,
  Section,
  Stack,
  useService,
  WithModel,
} from '../../workbench/kit';
import { JobProgress } from '../../workbench/kit/JobProgress';
import { run } from './actions';
import styles from './audit.module.css';
import { AUDITOR } from './auditor';
import { FindingCard } from './FindingCard';
import { limit, limits } from './model';

const Findings = observer(function Findings(): ReactNode {
  const auditor = useService(AUDITOR);
  const { t } = useService(I18N);
  const { current, stale } = auditor;
  const { findings, document, running, error } = current ?? {};
  const top = useRef<HTMLDivElement>(null);

  // An audit is heavy work for the server, so it waits until the panel's tab is in front.
  useEffect(() => {
    if (current) return undefined;
    const watcher = new IntersectionObserver(
      (entries) =>
        entries.some((entry) => entry.isIntersecting) && !auditor.current && void auditor.run().catch(() => undefined),
    );
    watcher.observe(top.current!);
    return () => watcher.disconnect();
  }, [auditor, current]);

  const warnings = findings?.filter(({ severity }) => severity === 'warning').length ?? 0;
  const verdict = (
    <Row className={styles.verdict} data-ready={!warnings} data-stale={stale}>
      {warnings ? <WarningFilled /> : <CheckmarkCircleFilled />}
      <strong>{warnings ? t('audit.warnings', { count: warnings }) : t('audit.ready')}</strong>
    </Row>
  );
  return (
    <Section>
      <Stack ref={top} gap="XS" role="status" className={styles.top}>
        {running ? <JobProgress job={running.job} label={t('audit.running')} /> : findings && verdict}
        {!running && findings && stale && <p className={styles.quiet}>{t('audit.stale')}</p>}
      </Stack>
      {error && <Banner intent="error">{t(error)}</Banner>}
      {!running && stale && (
        <CommandButton command={run} label={t(current ? 'audit.again' : 'audit.run')} icon={ArrowClockwiseRegular} />
      )}
      {findings && document && findings.length > 0 && (
        <List aria-label={t('audit.findings')}>
          {findings.map((finding) => (
            <FindingCard key={finding.rule + finding.message + finding.remedy} finding={finding} document={document} />
          ))}
        </List>
      )}
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const { t } = useService(I18N);
  return (
    <WithModel>
      <Findings />
      <Section title={t('audit.limits')}>
        <p className={styles.quiet}>{t('audit.limits.about')}</p>
        <EditSelect edit={limit} slice={limits} field="maxTextureSide" />
        <EditSelect edit={limit} slice={limits} field="maxTriangles" />
        <EditSwitch edit={limit} slice={limits} field="powerOfTwoTextures" />
        <EditSwitch edit={limit} slice={limits} field="dropNeedlessAlpha" />
      </Section>
    </WithModel>
  );
});
