import { AddRegular, LocationRegular } from '@fluentui/react-icons';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { OPEN_MODEL } from '../../services';
import { CommandButton, List, Notice, Section, useField, useService, useT } from '../../workbench/kit';
import { Hint } from '../../workbench/kit/Hint';
import { add } from './actions';
import { AnnotationRow } from './AnnotationRow';
import styles from './annotations.module.css';
import { annotations, copyToAll } from './model';

const CopyToAll = observer(function CopyToAll(): ReactNode {
  const { scene } = useService(OPEN_MODEL);
  return scene && scene.document.variants.length > 1 && <CommandButton command={copyToAll} appearance="subtle" />;
});

export default observer(function Panel(): ReactNode {
  const list = useField(annotations, 'annotations');
  const t = useT();
  if (!list.length) {
    return (
      <Notice icon={LocationRegular} title={t('annotations.none')} text={t('annotations.none.about')}>
        <CommandButton command={add} icon={AddRegular} />
      </Notice>
    );
  }
  return (
    <Section>
      <List as="ol" gap="None" className={styles.list} aria-label={t('panel.annotations')}>
        {list.map((annotation) => (
          <AnnotationRow key={annotation.uuid} annotation={annotation} />
        ))}
      </List>
      <CommandButton command={add} icon={AddRegular} />
      <Hint>{t('annotations.hint')}</Hint>
      <CopyToAll />
    </Section>
  );
});
