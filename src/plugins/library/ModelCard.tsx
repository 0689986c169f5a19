import { Spinner } from '@fluentui/react-components';
import { DeleteRegular, EditRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Model } from '../../contracts/model';
import { editorPath } from '../../services';
import { CommandButton, go, NAVIGATION, StatusBadge, useLink, useService, useT } from '../../workbench/kit';
import { remove } from './actions';
import styles from './library.module.css';

export const ModelCard = observer(function ModelCard({ model }: { model: Model }): ReactNode {
  const [navigation, link, t] = [useService(NAVIGATION), useLink(), useT()];
  const { id, name, thumbnailUrl, publication } = model;
  const path = editorPath(model);
  const editor = thumbnailUrl && navigation.canGo(path) ? link(path) : undefined;
  // A draft has no viewer page yet, so its poster leads to the editor.
  const poster = publication ? { href: publication.viewerUrl, target: '_blank', title: t('library.view') } : editor;
  return (
    <li className={styles.card} aria-label={name}>
      <a className={styles.poster} {...poster}>
        {thumbnailUrl ? (
          <img src={thumbnailUrl} alt={name} width={300} height={300} loading="lazy" />
        ) : (
          <Spinner size="small" aria-label={t('status.PENDING')} />
        )}
      </a>
      <a className={styles.name} {...editor}>
        <bdi>{name}</bdi>
      </a>
      <div className={styles.meta}>
        <StatusBadge status={model.status} />
        <span>{t('library.variants', { count: model.variants })}</span>
      </div>
      <div className={styles.actions}>
        {editor && (
          <CommandButton
            command={go}
            args={{ path }}
            label={t('library.edit')}
            icon={EditRegular}
            iconOnly
            size="small"
            appearance="subtle"
          />
        )}
        <CommandButton
          command={remove}
          args={{ model: id }}
          icon={DeleteRegular}
          iconOnly
          size="small"
          appearance="subtle"
        />
      </div>
    </li>
  );
});
