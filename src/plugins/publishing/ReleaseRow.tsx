import { Badge } from '@fluentui/react-components';
import { ArrowDownloadRegular, ArrowUndoRegular, ChevronDownRegular, EyeRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import type { ReleaseSummary } from '../../contracts/api/publishing';
import { I18N, type Translator } from '../../services';
import { ButtonRow, CommandButton, Row, Stack, useService, variantLabel } from '../../workbench/kit';
import { preview } from './draft-actions';
import styles from './publishing.module.css';
import { download, FILES, rollBack } from './release-actions';

/** Short enough for one line of a side panel. */
export function shortMoment(i18n: Translator, time: number): string {
  const thisYear = new Date(time).getFullYear() === new Date().getFullYear();
  return thisYear
    ? i18n.date(time, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' })
    : i18n.date(time);
}

const Contents = observer(function Contents({ id, live, variants }: ReleaseSummary): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  return (
    <Stack gap="MNudge" className={styles.contents}>
      {variants.map(({ files, ...variant }) => (
        <div key={variant.index} role="group" aria-label={variantLabel(i18n, variant)}>
          {(variants.length > 1 || variant.index > 0) && (
            <h3>
              <bdi>{variantLabel(i18n, variant)}</bdi>
            </h3>
          )}
          {FILES.map((file) => (
            <div key={file} className={styles.file}>
              <span>{t(`releases.field.file.${file}`)}</span>
              <span>{files[file] ? i18n.bytes(files[file].bytes) : t('releases.missing')}</span>
              {files[file] && (
                <CommandButton
                  command={download}
                  args={{ file, variant: variant.index, release: id }}
                  label={t('releases.downloadOne', { file: t(`releases.field.file.${file}`) })}
                  icon={ArrowDownloadRegular}
                  iconOnly
                  size="small"
                  appearance="subtle"
                />
              )}
            </div>
          ))}
        </div>
      ))}
      <ButtonRow>
        <CommandButton
          command={preview}
          args={{ release: id }}
          label={t('preview.short')}
          icon={EyeRegular}
          size="small"
        />
        {!live && (
          <CommandButton
            command={rollBack}
            args={{ release: id }}
            label={t('releases.rollBack.accept')}
            icon={ArrowUndoRegular}
            size="small"
          />
        )}
      </ButtonRow>
    </Stack>
  );
});

export const ReleaseRow = observer(function ReleaseRow({ release }: { release: ReleaseSummary }): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  const { createdTime, publishedBy, live, variants } = release;
  const [open, setOpen] = useState(false);
  const partial = variants.some(({ files }) => !files.ios);
  const facts = [
    i18n.bytes(Math.max(...variants.map(({ files }) => files.web.bytes))),
    variants.length > 1 && t('releases.variants', { count: variants.length }),
    publishedBy,
  ];
  return (
    <li className={styles.release}>
      <Row as="button" gap="SNudge" type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span>
          <strong title={i18n.dateTime(createdTime)}>{shortMoment(i18n, createdTime)}</strong>
          <small>{facts.filter(Boolean).join(' · ')}</small>
          {partial && <small className={styles.partial}>{t('releases.partial')}</small>}
        </span>
        {live && (
          <Badge appearance="tint" color="success">
            {t('releases.live')}
          </Badge>
        )}
        <ChevronDownRegular />
      </Row>
      {open && <Contents {...release} />}
    </li>
  );
});
