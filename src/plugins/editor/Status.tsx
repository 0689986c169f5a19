import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { I18N, OPEN_MODEL } from '../../services';
import { EDITOR, NAVIGATION, useService } from '../../workbench/kit';
import styles from './editor.module.css';

/** Outside the editor it shows only as a reminder of unsaved edits. */
export default observer(function Status(): ReactNode {
  const [model, i18n, { arrangement }] = [useService(OPEN_MODEL), useService(I18N), useService(NAVIGATION)];
  const { scene, dirty } = model;
  if (!scene || (arrangement !== EDITOR && !dirty)) return null;
  return (
    <>
      <span className={styles.saved} data-dirty={dirty} role="status">
        {i18n.t(dirty ? 'editor.unsaved' : 'editor.saved')}
      </span>
      <bdi>{arrangement === EDITOR ? i18n.size(scene.facts.size) : model.name}</bdi>
    </>
  );
});
