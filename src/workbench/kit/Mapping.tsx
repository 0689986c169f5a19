// Shows how a spreadsheet is read, and lets the user say otherwise.
import { Select } from '@fluentui/react-components';
import { CheckmarkCircleFilled, ChevronDownRegular, WarningFilled } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import type { ColumnReading, Mapping, ValueReading } from '../../contracts/mapping';
import { I18N } from '../../services';
import { useService, useT } from './hooks';
import styles from './mapping.module.css';

/** How many things a summary names, and how many values are offered at once. */
const MAX_NAMED = 8;
const MAX_VALUES = 100;

interface Line {
  key: string;
  name: string;
  detail: string;
  meaning?: string;
  guessed: boolean;
}

interface SectionProps {
  /** The start of its texts' keys. */
  texts: 'mapping.columns' | 'mapping.values';
  lines: Line[];
  choices: readonly string[];
  labelOf(meaning: string): string;
  needsAnswer: boolean;
  disabled?: boolean;
  onChange(key: string, meaning: string): void;
}

/** The first few, and how many more there are. */
const Named = observer(function Named({ items }: { items: ReactNode[] }): ReactNode {
  const t = useT();
  return (
    <>
      {items.slice(0, MAX_NAMED).map((item, at) => (
        <span key={at} className={styles.named}>
          {item}
        </span>
      ))}
      {items.length > MAX_NAMED && (
        <span className={styles.named}>{t('mapping.more', { total: items.length - MAX_NAMED })}</span>
      )}
    </>
  );
});

/** Scrolls the list, and not the page, to its first open question. */
function showQuestion(list: HTMLElement | null): void {
  const line = list?.querySelector<HTMLElement>('[data-question]');
  if (list && line) list.scrollTop = line.offsetTop - list.offsetTop;
}

const Lines = observer(function Lines({ texts, lines, choices, labelOf, disabled, onChange }: SectionProps): ReactNode {
  const t = useT();
  const isValues = texts === 'mapping.values';
  return (
    <ul ref={showQuestion} className={styles.lines}>
      {lines.map(({ key, name, detail, meaning, guessed }) => (
        <li
          key={key}
          data-unused={!meaning && !isValues ? '' : undefined}
          data-question={!meaning && isValues ? '' : undefined}
        >
          <div className={styles.source}>
            <strong>
              <bdi>{name}</bdi>
            </strong>
            <small>
              <bdi>{detail}</bdi>
            </small>
          </div>
          {guessed && <small className={styles.guess}>{t('mapping.guess')}</small>}
          {isValues && !meaning && <WarningFilled className={styles.warning} aria-hidden />}
          <Select
            className={styles.choice}
            aria-label={t(`${texts}.choice`, { name })}
            value={meaning ?? ''}
            disabled={disabled}
            onChange={(_, { value }) => onChange(key, value)}
          >
            {(!isValues || !meaning) && <option value="">{t(`${texts}.none`)}</option>}
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {labelOf(choice)}
              </option>
            ))}
          </Select>
        </li>
      ))}
    </ul>
  );
});

const Section = observer(function Section(props: SectionProps): ReactNode {
  const { texts, lines, labelOf, needsAnswer } = props;
  const t = useT();
  // It opens when an answer is needed, and does not close under the hand that gives it.
  const [state, setState] = useState({ open: needsAnswer, needsAnswer });
  if (state.needsAnswer !== needsAnswer) setState({ open: state.open || needsAnswer, needsAnswer });
  const rest = lines.filter(({ meaning }) => !meaning).map(({ name }) => <bdi key={name}>{name}</bdi>);
  const pairs = lines.flatMap(({ key, name, meaning }) =>
    meaning ? (
      <span key={key}>
        <bdi>{name}</bdi>
        <span className={styles.arrow}>{t('mapping.arrow')}</span>
        <b>{labelOf(meaning)}</b>
      </span>
    ) : (
      []
    ),
  );
  return (
    <details
      className={styles.section}
      open={state.open}
      onToggle={({ currentTarget: { open } }) => setState({ open, needsAnswer })}
    >
      <summary>
        {needsAnswer ? <WarningFilled className={styles.warning} /> : <CheckmarkCircleFilled className={styles.done} />}
        <span className={styles.summary}>
          <strong>{t(`${texts}.title`)}</strong>
          {state.open ? (
            <small>{t(`${texts}.about`)}</small>
          ) : (
            <>
              <small>
                <Named items={pairs} />
              </small>
              {rest.length > 0 && (
                <small>
                  {t(`${texts}.rest`)} <Named items={rest} />
                </small>
              )}
            </>
          )}
        </span>
        <ChevronDownRegular className={styles.chevron} />
      </summary>
      {state.open && <Lines {...props} />}
    </details>
  );
});

/** Which column is read as what. */
export const ColumnMapping = observer(function ColumnMapping({
  columns,
  meanings,
  labels = {},
  needsAnswer = false,
  disabled,
  onChange,
}: {
  columns: ColumnReading[];
  meanings: readonly string[];
  /** For the meanings that have no `mapping.meaning` text, such as a plugin's columns. */
  labels?: Record<string, string>;
  needsAnswer?: boolean;
  disabled?: boolean;
  onChange(answers: Mapping['columns']): void;
}): ReactNode {
  const t = useT();
  if (!columns.length) return null;
  const inUse = columns.flatMap(({ meaning }) => meaning ?? []);
  return (
    <Section
      texts="mapping.columns"
      lines={columns.map(({ header, sample, ...line }) => ({
        ...line,
        name: header,
        detail: sample || t('mapping.empty'),
      }))}
      choices={[...new Set([...meanings, ...inUse])]}
      labelOf={(meaning) => labels[meaning] ?? t(`mapping.meaning.${meaning}`)}
      needsAnswer={needsAnswer}
      disabled={disabled}
      onChange={(key, meaning) => onChange({ [key]: meaning || null })}
    />
  );
});

/** What each value of a column stands for. */
export const ValueMapping = observer(function ValueMapping({
  values,
  meanings,
  disabled,
  onChange,
}: {
  values: ValueReading[];
  meanings: readonly string[];
  disabled?: boolean;
  onChange(answers: Mapping['values']): void;
}): ReactNode {
  const i18n = useService(I18N);
  if (!values.length) return null;
  // A column of names, taken for kinds by mistake, has thousands.
  const shown = new Set(
    values.toSorted((a, b) => Number(Boolean(a.meaning)) - Number(Boolean(b.meaning))).slice(0, MAX_VALUES),
  );
  return (
    <Section
      texts="mapping.values"
      lines={values
        .filter((each) => shown.has(each))
        .map(({ value, rows, ...line }) => ({ ...line, name: value, detail: i18n.t('mapping.rows', { count: rows }) }))}
      choices={meanings}
      labelOf={(meaning) => i18n.t(`mapping.value.${meaning}`)}
      needsAnswer={values.some(({ meaning }) => !meaning)}
      disabled={disabled}
      onChange={(key, meaning) => meaning && onChange({ [key]: meaning })}
    />
  );
});
