import { observer } from 'mobx-react-lite';
import { useId, type ReactNode } from 'react';
import { BANDS, COMPLEXITIES, type Quantities } from './contract/quote';
import { Stack, useT } from '../../workbench/kit';
import styles from './quote.module.css';

export const NO_QUANTITIES: Quantities = { simple: 'none', medium: 'none', hard: 'none', complex: 'none' };

interface Props {
  quantities: Quantities;
  onChange(quantities: Quantities): void;
}

/** One choice of quantity for each complexity. */
export const Bands = observer(function Bands({ quantities, onChange }: Props): ReactNode {
  const t = useT();
  const id = useId();
  return (
    <Stack gap="None" className={styles.bands}>
      {COMPLEXITIES.map((complexity) => (
        <div
          key={complexity}
          role="radiogroup"
          aria-labelledby={id + complexity}
          aria-describedby={`${id}${complexity}-about`}
        >
          <div>
            <strong id={id + complexity}>{t(`quote.${complexity}`)}</strong>
            <p id={`${id}${complexity}-about`}>{t(`quote.${complexity}.about`)}</p>
          </div>
          <div className={styles.choices}>
            {BANDS.map((band) => (
              <label key={band}>
                <input
                  type="radio"
                  name={id + complexity}
                  value={band}
                  checked={quantities[complexity] === band}
                  onChange={() => onChange({ ...quantities, [complexity]: band })}
                />
                {band === 'none' ? t('quote.none') : <span dir="ltr">{band}</span>}
              </label>
            ))}
          </div>
        </div>
      ))}
    </Stack>
  );
});
