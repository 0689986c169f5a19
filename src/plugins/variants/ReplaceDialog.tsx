import {
  Dialog,
  DialogActions,
  DialogBody,
  DialogContent,
  DialogSurface,
  DialogTitle,
  Field,
  ProgressBar,
} from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { baseName } from '../../contracts/files';
import { PLUGINS, type Resolve } from '../../core';
import { CONFIG } from '../../services';
import {
  Banner,
  CommandButton,
  EditSwitch,
  Explained,
  Stack,
  useDerived,
  useRun,
  useService,
  useT,
} from '../../workbench/kit';
import { listVariants } from './listing';
import type { Replaced } from './replace-source';
import { REPLACEMENT } from './replacement';
import { chooseReplacement, closeReplace, mainFileOf, replaceAlike, runReplace } from './upload-actions';
import { Thumbnail } from './VariantList';
import styles from './variants.module.css';

const hintsOf = (get: Resolve): string[] =>
  get(PLUGINS)
    .all('replacers')
    .flatMap((replacer) => replacer.hint(get) ?? []);

const Slots = observer(function Slots(): ReactNode {
  const { chosen } = useService(REPLACEMENT);
  const { formats } = useService(CONFIG);
  const all = useDerived(listVariants);
  const hints = useDerived(hintsOf);
  const t = useT();
  return (
    <>
      <p>{['variants.replace.about', ...hints].map((key) => t(key)).join(' ')}</p>
      <div className={styles.slots}>
        {all.map(({ index, label }) => {
          const files = chosen.get(index);
          return (
            <div key={index} role="group" aria-label={label}>
              <Thumbnail index={index} />
              <bdi className={styles.label}>{label}</bdi>
              <CommandButton
                command={chooseReplacement}
                args={{ index }}
                label={files && baseName(mainFileOf(files, formats))}
              />
              {files && (
                <CommandButton
                  command={chooseReplacement}
                  args={{ index, clear: true }}
                  label={t('variants.replace.clear')}
                  icon={DismissRegular}
                  iconOnly
                  appearance="subtle"
                />
              )}
            </div>
          );
        })}
      </div>
      {new Set(all.map(({ source }) => source)).size < all.length && <EditSwitch edit={replaceAlike} field="alike" />}
    </>
  );
});

const Outcome = observer(function Outcome({ losses, added }: Omit<Replaced, 'document'>): ReactNode {
  const all = useDerived(listVariants);
  const t = useT();
  const lines = new Map<string, string[]>();
  for (const { variant, what, name } of losses) {
    const text = t(what, { name });
    lines.set(text, [...(lines.get(text) ?? []), all.find(({ index }) => index === variant)?.label ?? '']);
  }
  return (
    <>
      <Banner intent="success">{t('variants.replaced')}</Banner>
      {added.length > 0 && (
        <p>
          {t('variants.replaced.added', {
            names: all.filter(({ index }) => added.includes(index)).map(({ label }) => label),
          })}
        </p>
      )}
      <p>{t(lines.size ? 'variants.replaced.lost' : 'variants.replaced.whole')}</p>
      {lines.size > 0 && (
        <ul className={styles.losses}>
          {[...lines].map(([text, labels]) => (
            <li key={text}>
              {text} {all.length > 1 && <small dir="auto">{labels.join(', ')}</small>}
            </li>
          ))}
        </ul>
      )}
    </>
  );
});

export default observer(function ReplaceDialog(): ReactNode {
  const { progress } = useService(REPLACEMENT);
  const run = useRun();
  const t = useT();
  if (!progress) return null;
  return (
    <Dialog open onOpenChange={() => progress.is !== 'uploading' && run(closeReplace)}>
      <DialogSurface>
        <DialogBody>
          <DialogTitle>{t('variants.replace')}</DialogTitle>
          <Stack as={DialogContent} gap="M" className={styles.dialog}>
            {progress.is === 'choosing' && progress.error && (
              <Banner intent="error">
                <Explained message={progress.error} />
              </Banner>
            )}
            {progress.is === 'done' ? <Outcome {...progress} /> : <Slots />}
            {progress.is === 'uploading' && (
              <Field hint={t('variants.uploading')}>
                <ProgressBar thickness="large" aria-label={t('variants.uploading')} />
              </Field>
            )}
          </Stack>
          <DialogActions>
            <CommandButton command={closeReplace} />
            {progress.is !== 'done' && <CommandButton command={runReplace} appearance="primary" />}
          </DialogActions>
        </DialogBody>
      </DialogSurface>
    </Dialog>
  );
});
