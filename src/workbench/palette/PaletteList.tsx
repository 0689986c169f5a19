import { SearchRegular } from '@fluentui/react-icons';
import { Command } from 'cmdk';
import { observer } from 'mobx-react-lite';
import type { KeyboardEvent, ReactNode } from 'react';
import { Keycaps, useT } from '../kit';
import type { Entry } from './entries';
import styles from './palette.module.css';

interface ListProps {
  /** What has been chosen so far. */
  trail?: string[];
  placeholder: string;
  query: string;
  onQuery(query: string): void;
  /** Backspace in the empty field. */
  onBack?(): void;
  children: ReactNode;
}

/** One step of the palette: a text field and rows. */
export const PaletteList = observer(function PaletteList({
  trail = [],
  placeholder,
  query,
  onQuery,
  onBack,
  children,
}: ListProps): ReactNode {
  const t = useT();
  const onKeyDown = ({ key, repeat }: KeyboardEvent): void => {
    if (key === 'Backspace' && !query && !repeat) onBack?.();
  };
  return (
    <Command label={t('palette.open')} className={styles.palette} shouldFilter={false} loop vimBindings={false}>
      <div className={styles.field}>
        {trail.length ? (
          trail.map((step) => (
            <span key={step} className={styles.step}>
              {step}
            </span>
          ))
        ) : (
          <SearchRegular />
        )}
        <Command.Input
          autoFocus
          placeholder={placeholder}
          value={query}
          onValueChange={onQuery}
          onKeyDown={onKeyDown}
        />
      </div>
      <Command.List label={t('palette.commands')}>
        <Command.Empty>{t('palette.nothing')}</Command.Empty>
        {children}
      </Command.List>
      <footer>
        <span>
          <Keycaps keys={['↑', '↓']} /> {t('palette.hint.move')}
        </span>
        <span>
          <Keycaps keys={['Enter']} /> {t('palette.hint.run')}
        </span>
        <span>
          <Keycaps keys={['Esc']} /> {t('palette.hint.close')}
        </span>
      </footer>
    </Command>
  );
});

type RowProps = Pick<Entry, 'id' | 'title' | 'icon' | 'detail' | 'disabled' | 'keys'> & { onSelect(): void };

export function Row({ id, title, icon: Icon, detail, disabled, keys, onSelect }: RowProps): ReactNode {
  return (
    <Command.Item value={id} disabled={disabled} onSelect={onSelect}>
      {Icon && <Icon />}
      <span className={styles.title}>{title}</span>
      {detail && <bdi className={styles.detail}>{detail}</bdi>}
      {keys && <Keycaps keys={keys} />}
    </Command.Item>
  );
}
