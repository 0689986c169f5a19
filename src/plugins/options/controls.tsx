import { Input, Slider } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useId, type ReactNode } from 'react';
import { themeSchema } from '../../contracts/theme';
import { I18N } from '../../services';
import { RefusalNote, Row, typedControl, useService } from '../../workbench/kit';
import styles from './options.module.css';
import { THEME_EDITOR } from './theme-editor';

interface Props<T> {
  label: string;
  value: T;
  disabled: boolean;
  onChange(value: T): void;
}

export const Colour = observer(function Colour({ label, value, disabled, onChange }: Props<string>): ReactNode {
  const id = useId();
  const i18n = useService(I18N);
  const { t } = i18n;
  const typed = typedControl(useService(THEME_EDITOR).typed, label, value, (text) => ({
    label,
    commit() {
      const { data } = themeSchema.shape.loadingColor.safeParse(text);
      if (!data) throw i18n.error('options.notColour', { text });
      onChange(data);
    },
  }));
  return (
    <>
      <Row className={styles.row}>
        <label htmlFor={id}>{label}</label>
        <input
          id={id}
          type="color"
          value={value}
          disabled={disabled}
          onChange={({ target }) => onChange(target.value)}
        />
        <Input
          size="small"
          appearance="filled-darker"
          className={styles.hex}
          dir="ltr"
          aria-label={t('common.valueOf', { label })}
          disabled={disabled}
          {...typed.input}
        />
      </Row>
      <RefusalNote of={typed} />
    </>
  );
});

export const Pixels = observer(function Pixels({
  label,
  onChange,
  ...slider
}: Props<number> & { min: number; max: number }): ReactNode {
  const id = useId();
  const i18n = useService(I18N);
  return (
    <div className={styles.pixels}>
      <label htmlFor={id}>{label}</label>
      <span aria-hidden>{i18n.t('options.pixels', { value: i18n.number(slider.value) })}</span>
      <Slider {...slider} id={id} size="small" onChange={(_, { value }) => onChange(value)} />
    </div>
  );
});
