import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Model } from '../../contracts/model';
import { Row, useService, useT } from '../../workbench/kit';
import { LIBRARY } from './library';
import { Actions, Badges, Changed, Chooser, JobStatus, Name, Poster, type ModelProps } from './model-parts';
import styles from './model.module.css';

const Card = observer(function Card({ model, first }: ModelProps & { first: boolean }): ReactNode {
  const { selection } = useService(LIBRARY);
  const t = useT();
  return (
    <li
      className={styles.card}
      aria-label={model.name}
      data-model={model.id}
      data-selected={selection.has(model.id)}
      tabIndex={first ? 0 : -1}
    >
      <Chooser model={model} />
      <Poster model={model} />
      <div className={styles.text}>
        <Name model={model} />
        <Row wrap gap={['XXS', 'S']} className={styles.meta}>
          <Badges model={model} />
          <span>{t('library.variants', { count: model.variants })}</span>
        </Row>
        <JobStatus model={model} />
        <Changed model={model} />
      </div>
      <Actions model={model} />
    </li>
  );
});

export function ModelCards({ models }: { models: Model[] }): ReactNode {
  return (
    <ul className={styles.grid}>
      {models.map((model, at) => (
        <Card key={model.id} model={model} first={!at} />
      ))}
    </ul>
  );
}
