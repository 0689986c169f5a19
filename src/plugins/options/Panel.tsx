import { Field, Input } from '@fluentui/react-components';
import { action, runInAction } from 'mobx';
import { observer } from 'mobx-react-lite';
import { useEffect, type ReactNode } from 'react';
import { BADGE_BORDER, BADGE_HEIGHT, BADGE_RADIUS, themeSchema, type Theme } from '../../contracts/theme';
import { COMMANDS } from '../../core';
import { CONFIG, I18N, OPEN_MODEL, SESSION } from '../../services';
import {
  Banner,
  CommandButton,
  Row,
  Section,
  typedControl,
  useRun,
  useService,
  useT,
  WithQuery,
} from '../../workbench/kit';
import { load, reset, revert, save, set } from './actions';
import { Colour, Pixels } from './controls';
import styles from './options.module.css';
import { Preview } from './Preview';
import { THEME_EDITOR } from './theme-editor';

const COLOURS = ['backgroundColor', 'variantBorderSelectedColor', 'loadingColor'] as const;

const Address = observer(function Address({ value, disabled }: { value: string; disabled: boolean }): ReactNode {
  const { publicUrl } = useService(CONFIG);
  const commands = useService(COMMANDS);
  const i18n = useService(I18N);
  const { t } = i18n;
  const label = t('options.field.viewerUrl');
  const { input, refusal } = typedControl(useService(THEME_EDITOR).typed, 'viewerUrl', value, (viewerUrl) => ({
    label,
    commit() {
      if (!themeSchema.shape.viewerUrl.safeParse(viewerUrl).success) throw i18n.error('options.notAddress');
      return commands.execute(set, { viewerUrl });
    },
  }));
  return (
    <Field label={label} hint={t('options.viewerUrl.about')} validationMessage={refusal && t(refusal)}>
      <Input dir="ltr" inputMode="url" placeholder={publicUrl} disabled={disabled} {...input} />
    </Field>
  );
});

const Fields = observer(function Fields({ theme }: { theme: Theme }): ReactNode {
  const disabled = !useService(SESSION).has('companyW');
  const editor = useService(THEME_EDITOR);
  const { forms } = useService(OPEN_MODEL);
  useEffect(() => {
    runInAction(() => forms.add(editor));
    return action(() => void forms.delete(editor));
  }, [forms, editor]);
  const run = useRun();
  const t = useT();
  const [width = '', style = 'solid', colour = theme.variantBorderSelectedColor] = theme.arBadgeBorder.split(' ');
  const thickness = parseInt(width) || 0;
  const setBorder = (pixels: number, hex: string): void =>
    run(set, { arBadgeBorder: pixels ? `${pixels}px ${style} ${hex}` : 'none' });
  const of = (name: string) => ({ label: t(`options.field.${name}`), disabled });
  const length = (name: 'arBadgeHight' | 'arBadgeBorderRadius', range: typeof BADGE_HEIGHT): ReactNode => (
    <Pixels
      {...of(name)}
      {...range}
      value={parseInt(theme[name])}
      onChange={(pixels) => run(set, { [name]: `${pixels}px` })}
    />
  );
  return (
    <Row wrap gap="None" align="start" className={styles.options}>
      <Preview theme={theme} />
      <div className={styles.fields} ref={(element) => void (editor.element = element)}>
        <Section>
          {disabled && <Banner intent="info">{t('options.adminsOnly')}</Banner>}
          {COLOURS.map((name) => (
            <Colour key={name} {...of(name)} value={theme[name]} onChange={(hex) => run(set, { [name]: hex })} />
          ))}
        </Section>
        <Section title={t('options.badge')}>
          {length('arBadgeHight', BADGE_HEIGHT)}
          {length('arBadgeBorderRadius', BADGE_RADIUS)}
          <Pixels
            {...of('arBadgeBorder')}
            {...BADGE_BORDER}
            value={thickness}
            onChange={(pixels) => setBorder(pixels, colour)}
          />
          {thickness > 0 && (
            <Colour {...of('borderColour')} value={colour} onChange={(hex) => setBorder(thickness, hex)} />
          )}
        </Section>
        <Section>
          <Address value={theme.viewerUrl} disabled={disabled} />
        </Section>
        {!disabled && (
          <Row as="footer" wrap gap="SNudge" align="stretch" justify="end" className={styles.footer}>
            <CommandButton command={reset} label={t('options.reset.short')} appearance="subtle" size="small" />
            <CommandButton command={revert} label={t('options.revert.short')} size="small" />
            <CommandButton command={save} label={t('options.save.short')} appearance="primary" size="small" />
          </Row>
        )}
      </div>
    </Row>
  );
});

export default observer(function Panel(): ReactNode {
  const { theme, saved } = useService(THEME_EDITOR);
  const t = useT();
  return (
    <WithQuery query={{ data: theme, error: saved.error }} failed={t('options.failed')} retry={load}>
      {(data) => <Fields theme={data} />}
    </WithQuery>
  );
});
