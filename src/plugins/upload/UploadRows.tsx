import { Badge, Checkbox, ProgressBar } from '@fluentui/react-components';
import {
  CheckmarkCircleFilled,
  CubeRegular,
  DocumentDismissRegular,
  ErrorCircleFilled,
  WarningFilled,
} from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Message } from '../../contracts/message';
import { partMessages } from '../../contracts/parts/messages';
import { editorPath, I18N, totalBytes } from '../../services';
import { CommandButton, Explained, List, PathLink, Row, Stack, useRun, useService, useT } from '../../workbench/kit';
import { cancel, include, start } from './actions';
import styles from './upload.module.css';
import { isWaiting, UPLOADS, type UploadRow } from './uploads';

const REASONS_SHOWN = 6;

const Reasons = observer(function Reasons({ reasons }: { reasons: readonly Message[] }): ReactNode {
  const t = useT();
  const more = reasons.length - REASONS_SHOWN;
  return (
    <>
      {reasons.slice(0, REASONS_SHOWN).map((reason, at) => (
        <p key={at} dir="auto">
          {t(reason)}
        </p>
      ))}
      {more > 0 && <p>{t('upload.more', { number: more })}</p>}
    </>
  );
});

const RowView = observer(function RowView({
  row,
  index,
  choosable,
}: {
  row: UploadRow;
  index: number;
  choosable: boolean;
}): ReactNode {
  const i18n = useService(I18N);
  const run = useRun();
  const { t } = i18n;
  const { name, files, state, model, error, progress, warnings = [] } = row;
  const working = state === 'sending' || state === 'waiting' || state === 'converting';
  const Mark = warnings.length
    ? WarningFilled
    : state === 'done'
      ? CheckmarkCircleFilled
      : state === 'failed'
        ? ErrorCircleFilled
        : CubeRegular;
  return (
    <Row
      as="li"
      wrap
      gap={['XS', 'M']}
      className={styles.row}
      data-state={warnings.length ? 'incomplete' : state}
      aria-label={name}
    >
      {choosable && state === 'ready' ? (
        <Checkbox
          aria-label={name}
          checked={row.included}
          onChange={(_, { checked }) => run(include, { row: index, included: checked === true })}
        />
      ) : (
        <Mark />
      )}
      <Stack gap="XXS" className={styles.details}>
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <span>
          <bdi>{files[0]?.path}</bdi> · {t('upload.files', { count: files.length })} · {i18n.bytes(totalBytes(files))}
        </span>
        {error && (
          <p role="alert" dir="auto">
            <Explained message={error} />
          </p>
        )}
        <Reasons reasons={warnings} />
        {state === 'waiting' && <p>{t(partMessages.waiting())}</p>}
        {working && (
          <ProgressBar
            aria-label={t(`upload.${state}`)}
            value={progress || undefined}
            color={state === 'waiting' ? 'warning' : 'brand'}
          />
        )}
      </Stack>
      {state === 'ready' && (row.duplicate || row.known) && (
        <Badge appearance="tint" color="warning">
          {t(row.duplicate ? 'upload.duplicate' : 'upload.known')}
        </Badge>
      )}
      {warnings.length > 0 && (
        <Badge appearance="tint" color="warning">
          {t('upload.incomplete')}
        </Badge>
      )}
      {working && <span role="status">{t(`upload.${state}`)}</span>}
      {model && <PathLink path={editorPath(model, 0, true)}>{t('upload.open')}</PathLink>}
    </Row>
  );
});

export const UploadRows = observer(function UploadRows(): ReactNode {
  const { rows, leftOut, running } = useService(UPLOADS);
  const t = useT();
  if (!rows.length) return null;
  const waiting = rows.filter(isWaiting);
  const retrying = waiting.every(({ state }) => state === 'failed');
  return (
    <section className={styles.rows}>
      <List gap="None">
        {rows.map((row, index) => (
          <RowView key={row.files[0]?.path} row={row} index={index} choosable={!running} />
        ))}
        {leftOut.length > 0 && (
          <Row as="li" gap="M" className={styles.row} data-state="leftOut" aria-label={t('upload.leftOut')}>
            <DocumentDismissRegular />
            <Stack gap="XXS" className={styles.details}>
              <strong>{t('upload.leftOut')}</strong>
              <Reasons reasons={leftOut} />
            </Stack>
          </Row>
        )}
      </List>
      <Row as="footer" justify="end">
        <CommandButton command={cancel} label={t(running ? 'common.cancel' : 'upload.clear')} />
        {!running && waiting.length > 0 && (
          <CommandButton
            command={start}
            label={retrying ? t('common.retry') : t('upload.send', { count: waiting.length })}
            appearance="primary"
          />
        )}
      </Row>
    </section>
  );
});
