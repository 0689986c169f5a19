import { Button, Field, Input, Select, Switch } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useEffect, useState, type FormEvent, type ReactNode } from 'react';
import { FIRST_DAY, LAST_DAY } from './contract/endpoints';
import type { Period } from './contract/days';
import { Row, useRun, useService, useT } from '../../workbench/kit';
import { compare, faultOf, setPeriod, setPreset } from './actions';
import { ANALYTICS } from './analytics';
import styles from './analytics.module.css';
import { PRESET_NAMES, type Preset } from './periods';

export const PeriodForm = observer(function PeriodForm(): ReactNode {
  const { choices, period } = useService(ANALYTICS);
  const run = useRun();
  const t = useT();
  const { range } = choices;
  const [typed, setTyped] = useState<Partial<Period>>({});
  const [tried, setTried] = useState(false);
  useEffect(() => {
    setTyped({});
    setTried(false);
  }, [range]);
  const draft = { ...period, ...typed };
  const fault = faultOf(draft);
  const apply = (event: FormEvent): void => {
    event.preventDefault();
    setTried(true);
    if (!fault) run(setPeriod, draft);
  };
  return (
    <Row as="form" wrap align="start" className={styles.period} noValidate onSubmit={apply}>
      <Field label={t('analytics.field.preset')}>
        <Select
          value={typeof range === 'string' ? range : ''}
          onChange={(_, { value }) => run(setPreset, { preset: value as Preset })}
        >
          {typeof range !== 'string' && <option value="">{t('analytics.custom')}</option>}
          {PRESET_NAMES.map((preset) => (
            <option key={preset} value={preset}>
              {t(`analytics.field.preset.${preset}`)}
            </option>
          ))}
        </Select>
      </Field>
      {(['dateFrom', 'dateTo'] as const).map((field) => (
        <Field
          key={field}
          label={t(`analytics.field.${field}`)}
          validationMessage={tried && fault?.field === field ? t(fault.key) : undefined}
        >
          <Input
            type="date"
            min={FIRST_DAY}
            max={LAST_DAY}
            value={draft[field]}
            onChange={(_, { value }) => setTyped({ ...typed, [field]: value })}
          />
        </Field>
      ))}
      <Button type="submit" appearance="primary">
        {t('analytics.apply')}
      </Button>
      <Switch
        label={t('analytics.compare')}
        checked={choices.compare}
        onChange={(_, { checked }) => run(compare, { compare: checked })}
      />
    </Row>
  );
});
