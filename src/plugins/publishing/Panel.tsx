import { Select } from '@fluentui/react-components';
import {
  CloudDismissRegular,
  EyeRegular,
  LinkAddRegular,
  LinkDismissRegular,
  QrCodeRegular,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useState, type ReactNode } from 'react';
import { DEFAULT_REVIEW_DAYS, type ReviewLink } from '../../contracts/api/publishing';
import { I18N, OPEN_MODEL, type OpenModel } from '../../services';
import { Banner, ButtonRow, CommandButton, Section, useService, Waiting, WithModel } from '../../workbench/kit';
import { share } from './actions';
import { preview, review, revoke, showReview } from './draft-actions';
import styles from './publishing.module.css';
import { RECORDS } from './records';
import { reload, unpublish } from './release-actions';
import { ReleaseRow, shortMoment } from './ReleaseRow';

const DAYS = [1, DEFAULT_REVIEW_DAYS, 30, 90];

function standingOf({ record, dirty }: OpenModel): string {
  if (!record?.publication) return 'draft';
  if (dirty || record.publication.revision !== record.revision) return 'behind';
  return record.variantInfo.some(({ status }) => status === 'DRAFT') ? 'someVariants' : 'current';
}

const Reviews = observer(function Reviews({ links }: { links: ReviewLink[] }): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  const [days, setDays] = useState(DEFAULT_REVIEW_DAYS);
  return (
    <Section title={t('review.links')}>
      {!links.length && <p className={styles.quiet}>{t('review.about')}</p>}
      {links.map(({ token, expiresTime, createdBy }) => (
        <div key={token} className={styles.link}>
          <span>
            <strong>{t('review.until', { time: shortMoment(i18n, expiresTime) })}</strong>
            <small>{createdBy}</small>
          </span>
          <CommandButton
            command={showReview}
            args={{ token }}
            icon={QrCodeRegular}
            iconOnly
            size="small"
            appearance="subtle"
          />
          <CommandButton
            command={revoke}
            args={{ token }}
            icon={LinkDismissRegular}
            iconOnly
            size="small"
            appearance="subtle"
          />
        </div>
      ))}
      <ButtonRow>
        <Select
          size="small"
          aria-label={t('review.field.days')}
          value={days}
          onChange={(_, { value }) => setDays(Number(value))}
        >
          {DAYS.map((count) => (
            <option key={count} value={count}>
              {i18n.number(count, { style: 'unit', unit: 'day', unitDisplay: 'long' })}
            </option>
          ))}
        </Select>
        <CommandButton command={review} args={{ days }} label={t('review.new')} icon={LinkAddRegular} size="small" />
      </ButtonRow>
    </Section>
  );
});

const Body = observer(function Body(): ReactNode {
  const model = useService(OPEN_MODEL);
  const { current } = useService(RECORDS);
  const { t } = useService(I18N);
  if (!current) return <Waiting />;
  if (current.error) {
    return (
      <Section>
        <Banner intent="error">{current.error}</Banner>
        <CommandButton command={reload} label={t('common.retry')} />
      </Section>
    );
  }
  const standing = standingOf(model);
  return (
    <>
      <Section>
        <p className={styles.standing} data-standing={standing}>
          {t(`releases.standing.${standing}`)}
        </p>
        <ButtonRow>
          <CommandButton command={preview} label={t('preview.short')} icon={EyeRegular} size="small" />
          {standing !== 'draft' && (
            <>
              <CommandButton command={share} label={t('publishing.share.short')} icon={QrCodeRegular} size="small" />
              <CommandButton command={unpublish} icon={CloudDismissRegular} size="small" />
            </>
          )}
        </ButtonRow>
      </Section>
      {current.releases.length > 0 && (
        <Section title={t('releases.kept')}>
          <ul className={styles.releases}>
            {current.releases.map((release) => (
              <ReleaseRow key={release.id} release={release} />
            ))}
          </ul>
        </Section>
      )}
      <Reviews links={current.links} />
    </>
  );
});

export default function Panel(): ReactNode {
  return (
    <WithModel>
      <Body />
    </WithModel>
  );
}
