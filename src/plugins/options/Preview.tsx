import { CubeRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Theme } from '../../contracts/theme';
import { OPEN_MODEL } from '../../services';
import { Row, useService, useT } from '../../workbench/kit';
import { LiveViewer } from '../../workbench/kit/LiveViewer';
import { usePublishedModels } from '../../workbench/kit/use-published-models';
import styles from './options.module.css';

/** The real viewer, and under it samples of what it shows only briefly: a chosen variant and the loading bar. */
export const Preview = observer(function Preview({ theme }: { theme: Theme }): ReactNode {
  const { record } = useService(OPEN_MODEL);
  const published = usePublishedModels();
  const t = useT();
  const model = record?.publication ? record : published?.[0];
  const badge = { height: theme.arBadgeHight, border: theme.arBadgeBorder, borderRadius: theme.arBadgeBorderRadius };
  return (
    <div
      className={styles.preview}
      role="group"
      aria-label={t('options.preview')}
      style={{ background: theme.backgroundColor }}
    >
      {model ? (
        <LiveViewer
          className={styles.viewer}
          attributes={{ model: model.id, hide: 'hint dimensions fullscreen collection' }}
          theme={theme}
        />
      ) : (
        <div className={styles.viewer}>
          {published && <p>{t('options.preview.none')}</p>}
          <Row as="span" gap="SNudge" className={styles.badge} style={badge}>
            <CubeRegular /> {t('options.preview.badge')}
          </Row>
        </div>
      )}
      <Row gap="M" className={styles.samples} aria-hidden>
        <i style={{ outline: `2px solid ${theme.variantBorderSelectedColor}` }} />
        <i />
        <span>
          <b style={{ background: theme.loadingColor }} />
        </span>
      </Row>
    </div>
  );
});
