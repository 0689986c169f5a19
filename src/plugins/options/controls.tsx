import { Slider } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useId, type ReactNode } from 'react';
import { themeSchema } from '../../contracts/theme';
import { I18N, MESSAGES } from '../../services';
import { CommitInput, Row, useService } from '../../workbench/kit';
import styles from './options.module.css';

interface Props<T> {
  label: string;
  value: T;
  disabled: boolean;
  onChange(value: T): void;
}

export const Colour = observer(function Colour({ label, value, disabled, onChange }: Props<string>): ReactNode {
  const id = useId();
  const { t, message } = useService(I18N);
  const messages = useService(MESSAGES);
  const type = (text: string): void => {
    const { data } = themeSchema.shape.loadingColor.safeParse(text);
    if (data) onChange(data);
    else messages.show('error', message('options.notColour', { text }));
  };
  return (
    <Row className={styles.row}>
      <label htmlFor={id}>{label}</label>
      <input id={id} type="color" value={value} disabled={disabled} onChange={({ target }) => onChange(target.value)} />
      <CommitInput
        size="small"
        appearance="filled-darker"
        className={styles.hex}
        dir="ltr"
        aria-label={t('common.valueOf', { label })}
        disabled={disabled}
        value={value}
        onCommit={type}
      />
    </Row>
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
