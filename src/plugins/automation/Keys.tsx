import { Badge, Field, Select } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { KEY_SCOPES } from '../../contracts/access';
import { COMMANDS } from '../../core';
import { CONFIG, I18N } from '../../services';
import {
  AccountCard,
  CommandButton,
  Form,
  List,
  Row,
  ruleOf,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { createKey, revokeKey } from './actions';
import { CheckboxGroup, checkedValues } from './CheckboxGroup';
import { newKeySchema, type ApiKey } from './contract/api-keys';
import { Secret } from './Secret';
import styles from './automation.module.css';

const LIFETIMES = ['30', '90', '365', 'never'];

const KeyRow = observer(function KeyRow({
  id,
  name,
  hint,
  scopes,
  createdBy,
  expiresTime,
  usedTime,
}: ApiKey): ReactNode {
  const i18n = useService(I18N);
  const { publicUrl } = useService(CONFIG);
  const { t } = i18n;
  const expired = expiresTime !== undefined && expiresTime <= Date.now();
  const facts = [
    t('automation.madeBy', { name: createdBy }),
    usedTime ? t('automation.used', { when: i18n.relative(usedTime) }) : t('automation.unused'),
    ...(expiresTime && !expired ? [t('automation.expires', { date: i18n.date(expiresTime) })] : []),
  ];
  return (
    <Row as="li" gap={['MNudge', 'S']} wrap className={styles.item}>
      <div>
        <Row gap={['XS', 'S']} wrap className={styles.title}>
          <bdi>{name}</bdi>
          <code dir="ltr">{hint}…</code>
          {expired && (
            <Badge appearance="tint" color="danger">
              {t('automation.expired')}
            </Badge>
          )}
          {scopes.map((scope) => (
            <Badge key={scope} appearance="tint" color="informative">
              {t(`automation.field.scopes.${scope}`)}
            </Badge>
          ))}
        </Row>
        <small>{facts.join(' · ')}</small>
      </div>
      <CommandButton command={revokeKey} args={{ key: id }} size="small" />
      <Secret id={id} label={t('automation.key')}>
        <code dir="ltr">PLINTH_API_KEY=… plinth push ./models --url {publicUrl}</code>
      </Secret>
    </Row>
  );
});

const NewKey = observer(function NewKey(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const form = useForm(
    { name: '', days: '365', scopes: 'read write publish' },
    { name: ruleOf(newKeySchema.shape.name, { required: 'automation.nameRequired' }) },
    ({ name, days, scopes }) =>
      commands.execute(createKey, { name, days: Number(days) || undefined, scopes: checkedValues(KEY_SCOPES, scopes) }),
    { reset: true },
  );
  const days = form.field('days');
  return (
    <Form {...form}>
      <div className={styles.pair}>
        <TextField
          {...form.field('name')}
          label={t('automation.field.name')}
          size="medium"
          autoComplete="off"
          dir="auto"
        />
        <Field label={t('automation.field.days')}>
          <Select value={days.value} onChange={(_, { value }) => days.onChange(value)}>
            {LIFETIMES.map((value) => (
              <option key={value} value={value}>
                {t(`automation.field.days.${value}`)}
              </option>
            ))}
          </Select>
        </Field>
      </div>
      <Row gap={['S', 'L']} align="end" justify="end" wrap>
        <CheckboxGroup field={form.field('scopes')} all={KEY_SCOPES} fixed="read" />
        <SubmitButton busy={form.busy} size="medium">
          {t('automation.createKey')}
        </SubmitButton>
      </Row>
    </Form>
  );
});

export const Keys = observer(function Keys({ keys }: { keys: ApiKey[] }): ReactNode {
  const t = useT();
  return (
    <AccountCard title={t('automation.keys')} about={t('automation.keys.about')}>
      {keys.length > 0 && (
        <List gap="None" className={styles.list}>
          {keys.map((each) => (
            <KeyRow key={each.id} {...each} />
          ))}
        </List>
      )}
      <NewKey />
    </AccountCard>
  );
});
