import { Field, Select } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import { useMemo, type ReactNode } from 'react';
import { CODE_PAGES } from '../../contracts/text';
import styles from './encoding.module.css';
import { Banner } from './forms';
import { useT } from './hooks';
import { Stack } from './stacks';

const LINES_SHOWN = 4;
const LIKELY: Record<string, string> = { tr: 'windows-1254', ar: 'windows-1256' };

export const likelyEncoding = (language: string): string => LIKELY[language] ?? CODE_PAGES[0];

/** The first lines that have a letter which the code pages disagree on. */
function previewOf(bytes: Uint8Array, encoding: string): string[] {
  const lines = new TextDecoder(encoding).decode(bytes, { stream: true }).split(/[\r\n]+/);
  return lines
    .filter((line) => /\P{ASCII}/u.test(line))
    .slice(0, LINES_SHOWN)
    .map((line) => line.slice(Math.max(0, line.search(/\P{ASCII}/u) - 40)).slice(0, 120));
}

/** For a CSV file that is not Unicode. Only someone who can read it can tell its encoding. */
export const EncodingChoice = observer(function EncodingChoice({
  bytes,
  encoding,
  onChange,
}: {
  bytes: Uint8Array;
  encoding: string;
  onChange(encoding: string): void;
}): ReactNode {
  const t = useT();
  const lines = useMemo(() => previewOf(bytes, encoding), [bytes, encoding]);
  return (
    <Stack gap="S">
      <Banner intent="warning">{t('encoding.ask')}</Banner>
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
        {lines.map((line, at) => (
          <li key={at} dir="auto">
            {line}
          </li>
        ))}
      </ul>
    </Stack>
  );
});
