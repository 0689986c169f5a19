import {
  Checkbox,
  Dialog,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogSurface,
  DialogTitle,
} from '@fluentui/react-components';
import { CheckmarkRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { FILTERS, type Filter } from '../../contracts/api/library';
import type { Colour } from '../../contracts/conversion';
import { CONFIG, PREFERENCES } from '../../services';
import { CommandButton, NARROW, useMedia, useRun, useService, useT } from '../../workbench/kit';
import { clearFilters, filter, toggleFilters } from './actions';
import { FILTER_NAMES, LIBRARY } from './library';
import styles from './library.module.css';
import { FILTERS_SHOWN } from './preferences';

const SWATCHES: Record<Colour, string> = {
  black: '#1d1f24',
  grey: '#8d929c',
  white: '#ffffff',
  beige: '#dfcdb0',
  brown: '#82573a',
  red: '#cb3b3b',
  orange: '#ea8a30',
  yellow: '#efcf45',
  green: '#4c9a5d',
  blue: '#3f73cc',
  purple: '#8557bd',
  pink: '#ee9dbb',
};

const Group = observer(function Group({ name }: { name: Filter }): ReactNode {
  const chosen = useService(LIBRARY).query[name] as string[];
  const run = useRun();
  const t = useT();
  const { formats } = useService(CONFIG);
  const options =
    name === 'fileType'
      ? formats.map((format) => ({ value: format.id, label: format.name }))
      : FILTERS[name].map((value) => ({ value, label: t(`library.field.${name}.${value}`) }));
  const toggle = (value: string): void =>
    run(filter, { [name]: chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value] });
  return (
    <fieldset className={styles.group} data-filter={name}>
      <legend>{t(`library.field.${name}`)}</legend>
      {options.map(({ value, label }) => {
        const state = { checked: chosen.includes(value), onChange: () => toggle(value) };
        return name === 'color' ? (
          <label key={value} className={styles.swatch} title={label} style={{ background: SWATCHES[value as Colour] }}>
            <input type="checkbox" aria-label={label} {...state} />
            <CheckmarkRegular />
          </label>
        ) : (
          <Checkbox key={value} label={label} {...state} />
        );
      })}
    </fieldset>
  );
});

/** A side panel, or a dialog on a narrow screen. */
export const Filters = observer(function Filters(): ReactNode {
  const library = useService(LIBRARY);
  const preferences = useService(PREFERENCES);
  const narrow = useMedia(NARROW);
  const run = useRun();
  const t = useT();
  const groups = FILTER_NAMES.map((name) => <Group key={name} name={name} />);
  if (!narrow && !library.filtersOpen)
    return (
      preferences.get(FILTERS_SHOWN) && (
        <section className={styles.filters} aria-label={t('library.filters')}>
          {groups}
        </section>
      )
    );
  return (
    <Dialog open={library.filtersOpen} onOpenChange={() => run(toggleFilters)}>
      <DialogSurface>
        <DialogBody>
          <DialogTitle>{t('library.filters')}</DialogTitle>
          <DialogContent className={styles.filters}>{groups}</DialogContent>
          <DialogActions>
            <CommandButton command={clearFilters} />
            <CommandButton command={toggleFilters} label={t('library.filters.done')} appearance="primary" />
          </DialogActions>
        </DialogBody>
      </DialogSurface>
    </Dialog>
  );
});
