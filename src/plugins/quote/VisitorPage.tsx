import { Button } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { emailFault } from '../../contracts/email';
import { asksForAny, visitorSchema, type Visitor } from './contract/quote';
import { COMMANDS } from '../../core';
import {
  CommandButton,
  Form,
  go,
  PathLink,
  PlainPage,
  SIGN_IN,
  SubmitButton,
  TextField,
  useForm,
  useService,
  useT,
} from '../../workbench/kit';
import { send } from './actions';
import { Bands, NO_QUANTITIES } from './Bands';
import styles from './quote.module.css';

const FIELDS = [
  { name: 'firstName', autoComplete: 'given-name', autoFocus: true },
  { name: 'lastName', autoComplete: 'family-name' },
  { name: 'email', autoComplete: 'email', type: 'email', dir: 'ltr' },
  { name: 'organization', autoComplete: 'organization' },
  { name: 'phone', autoComplete: 'tel', type: 'tel', dir: 'ltr' },
] as const;
const NO_DETAILS: Visitor = { firstName: '', lastName: '', email: '', organization: '', phone: '' };
const STEPS = 3;

const ruleFor =
  (name: keyof Visitor) =>
  (value: string): string | undefined => {
    if (name === 'email') return emailFault(value);
    if (!value.trim()) return `quote.${name}.required`;
    if (visitorSchema.shape[name].safeParse(value).success) return undefined;
    return name === 'phone' ? 'quote.phone.invalid' : 'quote.tooLong';
  };
const RULES = Object.fromEntries(FIELDS.map(({ name }) => [name, ruleFor(name)]));

export default observer(function VisitorPage(): ReactNode {
  const commands = useService(COMMANDS);
  const t = useT();
  const [step, setStep] = useState(1);
  const [quantities, setQuantities] = useState(NO_QUANTITIES);
  const choice = useForm({}, {}, async () => setStep(2));
  const details = useForm(NO_DETAILS, RULES, async (visitor) => {
    await commands.execute(send, { ...quantities, ...visitor });
    setStep(3);
  });
  const lead = <p className={styles.step}>{t('quote.step', { step, steps: STEPS })}</p>;

  if (step === 1)
    return (
      <PlainPage
        lead={lead}
        title={t('quote.title')}
        about={t('quote.about')}
        footer={
          <>
            {t('quote.member')} <PathLink path={SIGN_IN}>{t('quote.signIn')}</PathLink>
          </>
        }
      >
        <Form {...choice}>
          <Bands quantities={quantities} onChange={setQuantities} />
          <SubmitButton disabled={!asksForAny(quantities)}>{t('quote.next')}</SubmitButton>
        </Form>
      </PlainPage>
    );
  if (step === 2)
    return (
      <PlainPage lead={lead} title={t('quote.details')} about={t('quote.details.about')}>
        <Form {...details}>
          {FIELDS.map(({ name, ...input }) => (
            <TextField key={name} label={t(`quote.${name}`)} required dir="auto" {...input} {...details.field(name)} />
          ))}
          <div className={styles.buttons}>
            <Button size="large" onClick={() => setStep(1)}>
              {t('quote.previous')}
            </Button>
            <SubmitButton busy={details.busy}>{t('quote.submit')}</SubmitButton>
          </div>
        </Form>
      </PlainPage>
    );
  return (
    <PlainPage
      lead={lead}
      title={t('quote.thanks')}
      about={t('quote.thanks.about', { email: details.values.email.trim() })}
    >
      <CommandButton
        command={go}
        args={{ path: SIGN_IN }}
        label={t('quote.signIn')}
        appearance="primary"
        size="large"
      />
    </PlainPage>
  );
});
