import { Button, Checkbox, Field, Input, Radio, RadioGroup, Select } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useContext, useState, type ReactNode } from 'react';
import { listFinishes } from '../finishes/contract/endpoints';
import { countModels } from '../../contracts/api/library';
import { CATEGORIES } from '../../contracts/model';
import { COMMANDS, type Choice, type Resolve } from '../../core';
import { I18N, PREFERENCES, SESSION } from '../../services';
import { CommandButton, Row, ServicesContext, useQuery, useRun, useService, useT } from '../../workbench/kit';
import { Hint } from '../../workbench/kit/Hint';
import { Modal } from '../../workbench/kit/Modal';
import { LIBRARY } from '../library/api';
import { COPIED_LOOK, macroChoices } from '../macros/api';
import { close, run } from './actions';
import styles from './batch.module.css';
import { BATCHES } from './batches';
import { AFTERWARDS, MAKE_VARIANTS, type Recipe } from './recipe';
import { reveal, useAttempt } from './use-attempt';

type Choices = Recipe & { on: 'selection' | 'results' };

interface Fields {
  choices: Choices;
  change(some: Partial<Choices>): void;
}

const Picker = observer(function Picker({
  field,
  options,
  choices,
  change,
}: Fields & { field: 'macro' | 'look' | 'addCategory' | 'removeCategory'; options: Choice[] }): ReactNode {
  const t = useT();
  return (
    <Field label={t(`batch.field.${field}`)}>
      <Select value={choices[field] ?? ''} onChange={(_, { value }) => change({ [field]: value || undefined })}>
        {[{ value: '', label: t('batch.none') }, ...options].map(({ value, label }) => (
          <option key={value} value={value} dir="auto">
            {label}
          </option>
        ))}
      </Select>
    </Field>
  );
});

const Finishes = observer(function Finishes({ choices: { finishes = [], material = '' }, change }: Fields): ReactNode {
  const { company } = useService(SESSION);
  const t = useT();
  const offered = useService(COMMANDS).find(MAKE_VARIANTS) !== undefined;
  const { data, error } = useQuery(listFinishes, offered && company ? { params: company } : undefined);
  if (!data?.items.length) return error && <Hint>{t(error)}</Hint>;
  const toggle = (id: string): void =>
    change({ finishes: finishes.includes(id) ? finishes.filter((other) => other !== id) : [...finishes, id] });
  return (
    <>
      <fieldset className={styles.finishes}>
        <legend>{t('batch.field.finishes')}</legend>
        <div>
          {data.items.map(({ id, name, swatchUrl }) => (
            <Checkbox
              key={id}
              checked={finishes.includes(id)}
              onChange={() => toggle(id)}
              label={
                <>
                  <img src={swatchUrl} width={20} height={20} alt="" /> <bdi>{name}</bdi>
                </>
              }
            />
          ))}
        </div>
      </fieldset>
      {finishes.length > 0 && (
        <Field label={t('batch.field.material')} hint={t('batch.material.about')}>
          <Input dir="auto" value={material} onChange={(_, { value }) => change({ material: value || undefined })} />
        </Field>
      )}
    </>
  );
});

function lookChoices(get: Resolve): Choice[] {
  const copied = get(PREFERENCES).get(COPIED_LOOK);
  return [
    ...(copied ? [{ value: 'copied', label: get(I18N).t('batch.copiedLook', { name: copied.name }) }] : []),
    ...(get(LIBRARY).listing?.models ?? []).map(({ id, name }) => ({ value: id, label: name })),
  ];
}

/** Whether a macro may meet a model with several variants. Those that the library has not loaded may have some. */
function asksForVariants(get: Resolve, { macro, on }: Choices): boolean {
  const { selection, listing } = get(LIBRARY);
  const models = on === 'selection' ? selection.models : (listing?.models ?? []);
  return (
    Boolean(macro) && (models.some(({ variants }) => variants > 1) || (on === 'results' && Boolean(listing?.hasMore)))
  );
}

const Edits = observer(function Edits({ unanswered, ...fields }: Fields & { unanswered: boolean }): ReactNode {
  const get = useContext(ServicesContext);
  const t = useT();
  const { choices, change } = fields;
  const categories = CATEGORIES.map((value) => ({ value, label: t(`library.field.categories.${value}`) }));
  return (
    <>
      <div className={styles.pair}>
        <Picker {...fields} field="look" options={lookChoices(get)} />
        <Picker {...fields} field="macro" options={macroChoices(get)} />
        <Picker {...fields} field="addCategory" options={categories} />
        <Picker {...fields} field="removeCategory" options={categories} />
      </div>
      <Row gap={['None', 'M']} align="stretch" wrap className={styles.flags}>
        <Checkbox
          label={t('batch.field.ground')}
          checked={choices.ground ?? false}
          onChange={() => change({ ground: !choices.ground })}
        />
      </Row>
      {asksForVariants(get, choices) && (
        <Field
          ref={unanswered ? reveal : undefined}
          label={t('batch.whichVariants')}
          required
          validationMessage={unanswered ? t('batch.chooseVariants') : undefined}
        >
          <RadioGroup
            value={String(choices.everyVariant ?? '')}
            onChange={(_, { value }) => change({ everyVariant: value === 'true' })}
          >
            <Radio value="true" label={t('batch.field.everyVariant')} />
            <Radio value="false" label={t('batch.firstVariant')} />
          </RadioGroup>
        </Field>
      )}
      <Finishes {...fields} />
    </>
  );
});

/** The choices of the last dry run, without a look that the dialog no longer offers. */
function firstChoices(get: Resolve): Choices {
  const { lastDryRun } = get(BATCHES);
  const { selection } = get(LIBRARY);
  const look = lookChoices(get).some(({ value }) => value === lastDryRun.look) ? lastDryRun.look : undefined;
  return { ...lastDryRun, look, on: selection.models.length ? 'selection' : 'results' };
}

export default observer(function ComposeDialog(): ReactNode {
  const get = useContext(ServicesContext);
  const { selection, narrowed, filter } = useService(LIBRARY);
  const { company } = useService(SESSION);
  const i18n = useService(I18N);
  const execute = useRun();
  const { t } = i18n;
  const selected = selection.models.length;
  const { data: found } = useQuery(countModels, company && { params: company, query: filter });
  const [choices, setChoices] = useState(() => firstChoices(get));
  const change = (some: Partial<Choices>): void => setChoices({ ...choices, ...some });
  const { busy, failure, attempt } = useAttempt();
  const { on, afterwards = 'save' } = choices;
  const deleting = afterwards === 'delete';
  const [tried, setTried] = useState(false);
  const unanswered = !deleting && choices.everyVariant === undefined && asksForVariants(get, choices);
  function start(dryRun: boolean): void {
    setTried(unanswered);
    if (!unanswered)
      attempt(() => get(COMMANDS).execute(run, { ...(deleting ? { on, afterwards } : choices), dryRun }));
  }
  const total = found ? i18n.number(found.count) : '…';
  return (
    <Modal
      title={t('batch.title')}
      onClose={() => execute(close)}
      actions={
        <>
          <CommandButton command={close} label={t('common.cancel')} appearance="subtle" />
          <Button disabledFocusable={busy} onClick={() => start(true)}>
            {t('batch.dryRun')}
          </Button>
          <Button appearance="primary" disabledFocusable={busy} onClick={() => start(false)}>
            {t('batch.start')}
          </Button>
        </>
      }
    >
      <RadioGroup
        className={`${styles.flags} ${styles.targets}`}
        layout="horizontal"
        aria-label={t('batch.field.on')}
        value={on}
        onChange={(_, { value }) => change({ on: value as Choices['on'] })}
      >
        {selected > 0 && <Radio value="selection" label={t('batch.onSelection', { total: i18n.number(selected) })} />}
        <Radio value="results" label={t(narrowed ? 'batch.onResults' : 'batch.onAll', { total })} />
      </RadioGroup>
      {!deleting && <Edits choices={choices} change={change} unanswered={tried && unanswered} />}
      <Field label={t('batch.field.afterwards')} hint={t(`batch.${afterwards}.about`)}>
        <Select value={afterwards} onChange={(_, { value }) => change({ afterwards: value as Recipe['afterwards'] })}>
          {Object.keys(AFTERWARDS).map((value) => (
            <option key={value} value={value}>
              {t(`batch.field.afterwards.${value}`)}
            </option>
          ))}
        </Select>
      </Field>
      {failure}
    </Modal>
  );
});
