import { observer } from 'mobx-react-lite';
import { useId, type ReactNode } from 'react';
import { useEdit, useField, useT } from '../../workbench/kit';
import { useAssetUrl } from '../../workbench/kit/use-asset-url';
import styles from './lighting.module.css';
import { BUNDLED, lighting, set, type Lighting } from './model';

/** The environment picker. Each choice is previewed as a reflection in a polished ball. */
export const Environments = observer(function Environments(): ReactNode {
  const control = useEdit<string, Lighting>({ edit: set, slice: lighting, field: 'hdrEnv' });
  const enabled = useField(lighting, 'enabledEnv');
  const file = useField(lighting, 'hdrFile');
  const fileName = useField(lighting, 'hdrName');
  const group = useId();
  const t = useT();
  const ownPicture = useAssetUrl(file && `${file}.webp`);
  const choice = (value: string, picture?: string, label = t(`lighting.field.hdrEnv.${value}`)): ReactNode => (
    <label key={value} title={label}>
      <input
        type="radio"
        name={group}
        checked={value === (enabled ? control.value : 'none')}
        disabled={control.disabled}
        onChange={() => control.set(value)}
      />
      <span className={styles.ball}>{picture && <img src={picture} alt="" />}</span>
      <bdi>{label}</bdi>
    </label>
  );
  return (
    <div role="radiogroup" aria-label={control.label} className={styles.environments}>
      {choice('none')}
      {BUNDLED.map((name) => choice(name, `/sdk/environments/${name}.webp`))}
      {file && choice('custom', ownPicture, fileName)}
    </div>
  );
});
