import { Badge, Switch, type BadgeProps } from '@fluentui/react-components';
import { ChevronDownRegular, ErrorCircleFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { PLUGINS, type KnownPlugin, type PluginState } from '../../core';
import { I18N } from '../../services';
import { Row, Stack, useRun, useService } from '../../workbench/kit';
import { CompanySettingForm } from '../../workbench/kit/CompanySettingForm';
import { isEssential } from '../../workbench/kit/plugin-switches';
import { switchOff, switchOn } from './actions';
import { contributionsOf, type ContributionGroup } from './contributions';
import styles from './plugins.module.css';
import { descriptionOf, titleOf } from './texts';

const COLOURS: Record<PluginState, BadgeProps['color']> = {
  running: 'success',
  loading: 'informative',
  off: 'informative',
  paused: 'warning',
  failed: 'danger',
};

const Contributions = observer(function Contributions({ listed }: { listed: ContributionGroup[] }): ReactNode {
  const i18n = useService(I18N);
  return (
    <details className={styles.contributions}>
      <summary>
        <ChevronDownRegular />
        <Row as="span" wrap gap={['None', 'M']}>
          {listed.map(({ title, count }) => (
            <span key={title}>
              {title} <b>{i18n.number(count)}</b>
            </span>
          ))}
        </Row>
      </summary>
      <Stack as="dl" gap="SNudge">
        {listed
          .filter(({ names }) => names.length)
          .map(({ title, names }) => (
            <div key={title}>
              <dt>{title}</dt>
              <Row as="dd" wrap gap="XS">
                {[...new Set(names)].map((name) => (
                  <bdi key={name}>{name}</bdi>
                ))}
              </Row>
            </div>
          ))}
      </Stack>
    </details>
  );
});

export const PluginRow = observer(function PluginRow({ known }: { known: KnownPlugin }): ReactNode {
  const plugins = useService(PLUGINS);
  const i18n = useService(I18N);
  const run = useRun();
  const { id, outside, milliseconds } = known;
  const { t } = i18n;
  const state = plugins.stateOf(id);
  const essential = isEssential(plugins, id);
  const listed = contributionsOf(known, i18n);
  const title = titleOf(known, i18n);
  const description = descriptionOf(known, i18n);
  const awaitedIds = plugins.waitsFor(id);
  const awaited = plugins.known.filter((other) => awaitedIds.includes(other.id)).map((other) => titleOf(other, i18n));
  return (
    <li className={styles.row} aria-label={id} data-state={state}>
      <Row wrap gap={['XXS', 'MNudge']} className={styles.name}>
        <h3>
          <bdi>{title}</bdi>
        </h3>
        {title !== id && <code dir="ltr">{id}</code>}
        {outside?.version && <bdi>{outside.version}</bdi>}
        <Badge appearance="tint" color={COLOURS[state]}>
          {t(`plugins.state.${state}`)}
        </Badge>
        {milliseconds !== undefined && (
          <span>{t('plugins.loadedIn', { time: i18n.number(Math.ceil(milliseconds)) })}</span>
        )}
      </Row>
      {essential ? (
        <span className={styles.always} title={t('plugins.essential')}>
          {t('plugins.alwaysOn')}
        </span>
      ) : (
        <Switch
          aria-label={title}
          checked={state !== 'off'}
          onChange={(_, { checked }) => run(checked ? switchOn : switchOff, { plugin: id })}
        />
      )}
      {description && (
        <p>
          <bdi>{description}</bdi>
        </p>
      )}
      {state === 'paused' && (
        <p>{t('plugins.waits', { plugins: new Intl.ListFormat(i18n.language).format(awaited) })}</p>
      )}
      {plugins.faults
        .filter((fault) => fault.plugin === id)
        .map((fault) => (
          <Row as="p" align="start" key={fault.message} className={styles.fault}>
            <ErrorCircleFilled />
            <bdi>{t(fault)}</bdi>
          </Row>
        ))}
      {state === 'running' &&
        known.plugin?.companySettings?.map((setting) => (
          <Stack as="section" key={setting.key} className={styles.setting}>
            <h4>{t(setting.key)}</h4>
            <CompanySettingForm setting={setting} />
          </Stack>
        ))}
      {listed.length > 0 && <Contributions listed={listed} />}
    </li>
  );
});
