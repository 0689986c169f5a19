import { Field, Select } from '@fluentui/react-components';
import { ArrowDownloadRegular, ImageAddRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { I18N } from '../../services';
import { CommandButton, Section, SwitchRow, useField, useService, useT } from '../../workbench/kit';
import { Hint } from '../../workbench/kit/Hint';
import { useAssetUrl } from '../../workbench/kit/use-asset-url';
import { download, DOWNLOAD_SIDES, snapshot } from './actions';
import { poster, unpin } from './model';
import styles from './poster.module.css';

const Download = observer(function Download(): ReactNode {
  const i18n = useService(I18N);
  const t = useT();
  const [args, setArgs] = useState({ size: 2048, square: true, transparent: true });
  return (
    <Section title={t('poster.picture')}>
      <Field label={t('poster.field.size')}>
        <Select value={args.size} onChange={(_, { value }) => setArgs({ ...args, size: Number(value) })}>
          {DOWNLOAD_SIDES.map((side) => (
            <option key={side} value={side}>
              {t('poster.pixels', { pixels: i18n.number(side, { useGrouping: false }) })}
            </option>
          ))}
        </Select>
      </Field>
      {(['square', 'transparent'] as const).map((name) => (
        <SwitchRow
          key={name}
          label={t(`poster.field.${name}`)}
          checked={args[name]}
          onChange={(on) => setArgs({ ...args, [name]: on })}
        />
      ))}
      <CommandButton command={download} args={args} icon={ArrowDownloadRegular} />
    </Section>
  );
});

export default observer(function Panel(): ReactNode {
  const file = useField(poster, 'posterFile');
  const t = useT();
  const url = useAssetUrl(file);
  return (
    <>
      <Section>
        {file && <div className={styles.pinned}>{url && <img src={url} alt={t('poster.own')} />}</div>}
        <Hint>{t(file ? 'poster.own.about' : 'poster.drawn')}</Hint>
        <CommandButton command={snapshot} icon={ImageAddRegular} />
        {file && <CommandButton command={unpin} appearance="subtle" />}
      </Section>
      <Download />
    </>
  );
});
