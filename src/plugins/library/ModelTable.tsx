import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Model } from '../../contracts/model';
import { I18N } from '../../services';
import { Row, useService, useT } from '../../workbench/kit';
import { LIBRARY } from './library';
import { Actions, Badges, Changed, Chooser, JobStatus, Name, Poster, type ModelProps } from './model-parts';
import styles from './model.module.css';

const ModelRow = observer(function ModelRow({ model, first }: ModelProps & { first: boolean }): ReactNode {
  const { selection } = useService(LIBRARY);
  const i18n = useService(I18N);
  return (
    <tr data-model={model.id} data-selected={selection.has(model.id)} tabIndex={first ? 0 : -1}>
      <th scope="row">
        <Row className={styles.lead}>
          <Chooser model={model} />
          <Poster model={model} />
          <Name model={model} />
        </Row>
      </th>
      <td>
        <Row wrap gap={['XXS', 'S']} className={styles.meta}>
          <Badges model={model} />
        </Row>
        <JobStatus model={model} />
      </td>
      <td className={styles.wide}>{i18n.number(model.variants)}</td>
      <td className={styles.wide}>{model.fileTypes[0]?.toUpperCase()}</td>
      <td className={styles.medium}>
        <Changed model={model} />
      </td>
      <td>
        <Actions model={model} />
      </td>
    </tr>
  );
});

export const ModelTable = observer(function ModelTable({ models }: { models: Model[] }): ReactNode {
  const t = useT();
  return (
    <table className={styles.table} aria-label={t('library.title')}>
      <thead>
        <tr>
          <th>{t('library.column.name')}</th>
          <th>{t('library.field.status')}</th>
          <th className={styles.wide}>{t('library.column.variants')}</th>
          <th className={styles.wide}>{t('library.column.type')}</th>
          <th className={styles.medium}>{t('library.column.changed')}</th>
          <th>{t('library.column.actions')}</th>
        </tr>
      </thead>
      <tbody>
        {models.map((model, at) => (
          <ModelRow key={model.id} model={model} first={!at} />
        ))}
      </tbody>
    </table>
  );
});
