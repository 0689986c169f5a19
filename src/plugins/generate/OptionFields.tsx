// The fields that every form for a product from a photo shares.
import { Field, Select, Switch } from '@fluentui/react-components';
import { ImageRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { Row, useT } from '../../workbench/kit';
import {
  BACKGROUNDS,
  FRAME_CHOICES,
  ORIENTATIONS,
  SHAPES,
  STYLES,
  type Kind,
  type Options,
} from './contract/generation';
import { Choices } from './controls';
import styles from './generate.module.css';

const LISTS = { shape: SHAPES, background: BACKGROUNDS, orientation: ORIENTATIONS };

interface KindFieldProps<T> {
  kind: T;
  kinds: readonly T[];
  onChange(kind: T): void;
}

export const KindField = observer(function KindField<T extends Kind>({
  kind,
  kinds,
  onChange,
}: KindFieldProps<T>): ReactNode {
  const t = useT();
  return (
    <Choices
      label={t('generate.field.kind')}
      value={kind}
      choices={kinds}
      labelOf={(choice) => t(`generate.field.kind.${choice}`)}
      onChoose={onChange}
    />
  );
});

interface OptionFieldsProps {
  kind: Kind;
  options: Omit<Options, 'corners' | 'turn'>;
  onChange(change: Partial<Options>): void;
  disabled?: boolean;
}

/** The options that this kind of product reads. */
export const OptionFields = observer(function OptionFields({
  kind,
  options,
  onChange,
  disabled,
}: OptionFieldsProps): ReactNode {
  const t = useT();
  if (kind === 'furniture') return null;
  const listed = (name: keyof typeof LISTS): ReactNode => (
    <Field label={t(`generate.field.${name}`)}>
      <Select value={options[name]} disabled={disabled} onChange={(_, { value }) => onChange({ [name]: value })}>
        {LISTS[name].map((choice) => (
          <option key={choice} value={choice}>
            {t(`generate.field.${name}.${choice}`)}
          </option>
        ))}
      </Select>
    </Field>
  );
  return (
    <fieldset className={styles.form} disabled={disabled}>
      {kind === 'wall-art' && (
        <Choices
          label={t('generate.field.style')}
          value={options.style}
          choices={STYLES}
          labelOf={(choice) => t(`generate.field.style.${choice}`)}
          onChoose={(style) => onChange({ style })}
        />
      )}
      {kind === 'wall-art' && options.style === 'framed' && (
        <div>
          <p>{t('generate.frameIs', { frame: t(`generate.field.frame.${options.frame}`) })}</p>
          <Row wrap gap={['XXS', 'XS']}>
            <Choices
              label={t('generate.field.frame')}
              value={options.frame}
              choices={FRAME_CHOICES}
              look="swatches"
              labelOf={(choice) => t(`generate.field.frame.${choice}`)}
              iconOf={(choice) => choice === 'photo' && <ImageRegular />}
              onChoose={(frame) => onChange({ frame })}
            />
            <Switch
              label={t('generate.field.mat')}
              checked={options.mat}
              disabled={disabled}
              onChange={(_, { checked }) => onChange({ mat: checked })}
            />
          </Row>
        </div>
      )}
      <div className={styles.pair}>
        {listed(kind === 'rug' ? 'shape' : 'orientation')}
        {listed('background')}
      </div>
    </fieldset>
  );
});
