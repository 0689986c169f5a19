import { Field, Select } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useMemo, type ReactNode } from 'react';
import { CODE_PAGES, samplesOf } from '../../contracts/text';
import styles from './encoding.module.css';
import { Banner } from './forms';
import { useT } from './hooks';
import { Stack } from './stacks';

const LIKELY: Record<string, string> = { tr: 'windows-1254', ar: 'windows-1256' };

export const likelyEncoding = (language: string): string => LIKELY[language] ?? CODE_PAGES[0];

/** For a CSV file that is not Unicode. Only someone who can read it can tell its encoding. */
export const EncodingChoice = observer(function EncodingChoice({
  bytes,
  encoding,
  settled = false,
  onChange,
}: {
  bytes: Uint8Array;
  encoding: string;
  /** The user has said that it reads right. */
  settled?: boolean;
  onChange(encoding: string): void;
}): ReactNode {
  const t = useT();
  const samples = useMemo(() => samplesOf(bytes, encoding), [bytes, encoding]);
  return (
    <Stack gap="S">
      {!settled && <Banner intent="warning">{t('encoding.ask')}</Banner>}
      <Field label={t('encoding.label')}>
        <Select value={encoding} onChange={(_, { value }) => onChange(value)}>
          {CODE_PAGES.map((page) => (
            <option key={page} value={page}>
              {t(`encoding.page.${page}`)}
            </option>
          ))}
        </Select>
      </Field>
      <ul className={styles.preview} aria-label={t('encoding.preview')}>
        {samples.map((sample, at) => (
          <li key={at} dir="auto">
            {sample}
          </li>
        ))}
      </ul>
    </Stack>
  );
});
