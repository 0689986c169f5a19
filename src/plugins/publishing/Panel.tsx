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
import { DEFAULT_REVIEW_DAYS, type ReleaseSummary, type ReviewLink } from '../../contracts/api/publishing';
import { I18N, OPEN_MODEL, type OpenModel } from '../../services';
import {
  ButtonRow,
  CommandButton,
  List,
  Row,
  Section,
  useService,
  useT,
  WithModel,
  WithQuery,
} from '../../workbench/kit';
import { share } from './actions';
import { preview, review, revoke, showReview } from './draft-actions';
import styles from './publishing.module.css';
import { RECORDS } from './records';
import { reload, unpublish } from './release-actions';
import { ReleaseRow, shortMoment } from './ReleaseRow';

const DAYS = [1, DEFAULT_REVIEW_DAYS, 30, 90];

function statusOf({ record, dirty }: OpenModel): string {
  if (!record?.publication) return 'draft';
  if (dirty || record.publication.revision !== record.revision) return 'behind';
  return record.variantInfo.some(({ heldBack }) => heldBack) ? 'someVariants' : 'current';
}

const Reviews = observer(function Reviews({ links }: { links: ReviewLink[] }): ReactNode {
  const i18n = useService(I18N);
  const { t } = i18n;
  const [days, setDays] = useState(DEFAULT_REVIEW_DAYS);
  return (
    <Section title={t('review.links')}>
      {!links.length && <p className={styles.quiet}>{t('review.about')}</p>}
      {links.map(({ token, expiresTime, createdBy }) => (
        <Row key={token} gap="SNudge" className={styles.link}>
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
        </Row>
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

const Releases = observer(function Releases({ releases }: { releases: ReleaseSummary[] }): ReactNode {
  const model = useService(OPEN_MODEL);
  const t = useT();
  const status = statusOf(model);
  return (
    <>
      <Section>
        <Row as="p" align="baseline" className={styles.status} data-status={status}>
          {t(`releases.standing.${status}`)}
        </Row>
        <ButtonRow>
          <CommandButton command={preview} label={t('preview.short')} icon={EyeRegular} size="small" />
          {status !== 'draft' && (
            <>
              <CommandButton command={share} label={t('publishing.share.short')} icon={QrCodeRegular} size="small" />
              <CommandButton command={unpublish} icon={CloudDismissRegular} size="small" />
            </>
          )}
        </ButtonRow>
      </Section>
      {releases.length > 0 && (
        <Section title={t('releases.kept')}>
          <List gap="SNudge">
            {releases.map((release) => (
              <ReleaseRow key={release.id} release={release} />
            ))}
          </List>
        </Section>
      )}
    </>
  );
});

export default observer(function Panel(): ReactNode {
  const records = useService(RECORDS);
  const t = useT();
  return (
    <WithModel>
      <WithQuery query={records} failed={t('releases.failed')} retry={reload}>
        {({ releases, links }) => (
          <>
            <Releases releases={releases} />
            <Reviews links={links} />
          </>
        )}
      </WithQuery>
    </WithModel>
  );
});
