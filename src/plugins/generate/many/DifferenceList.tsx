import { Checkbox } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Translator } from '../../../services';
import { useRun, useT } from '../../../workbench/kit';
import { isFixed, labelOf, type Difference } from './differences';
import type { Item } from './item';
import styles from './many.module.css';
import { applyDifference } from './row-actions';

const CHOICES: string[] = ['kind', 'shape', 'style', 'frame'];

/** Keeps a size or a SKU in one piece inside a sentence of the other direction. */
const isolated = (text: string): string => `\u2068${text}\u2069`;

function describe({ about, size, from, to }: Difference, t: Translator['t']): string {
  const say = (value = ''): string => {
    if (about === 'mat') return t(value === 'true' ? 'generate.difference.yes' : 'generate.difference.no');
    if (CHOICES.includes(about)) return t(`generate.field.${about}.${value}`);
    return value ? isolated(value) : t('generate.difference.none');
  };
  const label = size && (size.sku && about !== 'sku' ? `${labelOf(size)} (${size.sku})` : labelOf(size));
  const values = { size: isolated(label ?? ''), from: say(from), to: say(to) };
  if (about === 'mat' || CHOICES.includes(about))
    return t('generate.difference.option', { option: t(`generate.field.${about}`), from: values.from, to: values.to });
  return t(`generate.difference.${about}`, values);
}

/** What the spreadsheet would change, each with a box to say whether it should. */
export const DifferenceList = observer(function DifferenceList({ item }: { item: Item }): ReactNode {
  const t = useT();
  const run = useRun();
  const { row, differences, status } = item;
  if (!differences.length || status === 'done') return null;
  return (
    <div role="group" aria-label={t('generate.differences')} className={styles.differences}>
      {differences.map((difference) => (
        <Checkbox
          key={difference.id}
          checked={item.applies(difference)}
          disabled={status === 'working' || isFixed(difference)}
          label={
            <>
              {describe(difference, t)}
              {difference.edited && <span className={styles.quiet}> {t('generate.difference.edited')}</span>}
            </>
          }
          onChange={(_, { checked }) =>
            run(applyDifference, { row, difference: difference.id, applied: checked === true })
          }
        />
      ))}
    </div>
  );
});
