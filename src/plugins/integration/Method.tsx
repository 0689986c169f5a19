import { CubeRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import { I18N } from '../../services';
import { ManualLink, Notice, PathLink, ServicesContext, Snippet, Stack } from '../../workbench/kit';
import { LiveViewer } from '../../workbench/kit/LiveViewer';
import { snippetOf } from './actions';
import { Choices } from './Choices';
import { INTEGRATION } from './integration';
import styles from './integration.module.css';
import { elementAttributes, FRAME_PERMISSIONS, frameAddress } from './snippets';

/** The JS SDK and the iFrame, which differ only in their snippet and in what the preview is made of. */
export default observer(function Method(): ReactNode {
  const get = useContext(ServicesContext);
  const { t } = get(I18N);
  const { state, method } = get(INTEGRATION);
  const { model, embedding } = state;
  const kind = method.id === 'js' ? 'js' : 'iframe';

  function preview(): ReactNode {
    if (!model?.publication) {
      return (
        <Notice icon={CubeRegular} title={t('integration.empty')} text={t(`integration.empty.${kind}`)}>
          <PathLink path="/manage">{t('integration.toLibrary')}</PathLink>
        </Notice>
      );
    }
    if (kind === 'js') return <LiveViewer attributes={elementAttributes(model.id, embedding)} />;
    // Ignore the company's own viewer address: the content security policy lets the workbench frame only Plinth.
    const address = `/viewer${frameAddress(model.publication.viewerUrl, embedding).search}&preview=1`;
    return (
      <iframe
        key={address}
        title={t('integration.preview')}
        src={address}
        allow={FRAME_PERMISSIONS}
        style={{ aspectRatio: embedding.shape }}
      />
    );
  }

  return (
    <div className={styles.method}>
      <Stack gap="L">
        <Choices />
        <Snippet label={t('integration.snippet')} value={snippetOf(get, kind)} />
        <p className={styles.quiet}>
          {t(`integration.about.${kind}`)} <ManualLink page="viewer">{t('integration.manual')}</ManualLink>
        </p>
      </Stack>
      <Stack as="figure" gap="SNudge" className={styles.preview} data-empty={!model}>
        <figcaption>{t('integration.preview')}</figcaption>
        <div>{preview()}</div>
      </Stack>
    </div>
  );
});
