import { observer } from 'mobx-react-lite';
import { useContext, type ReactNode } from 'react';
import type { Model } from '../../contracts/model';
import { PLUGINS, type PluginHost } from '../../core';
import { I18N } from '../../services';
import { Row, ServicesContext, settingLabel, settingValue, useService } from '../../workbench/kit';
import { LIBRARY } from './library';
import { Actions, Badges, Changed, Chooser, JobStatus, Name, Poster, type ModelProps } from './model-parts';
import styles from './model.module.css';

/** Those of a plugin that the user has switched off are left out. */
const pluginColumnsOf = (model: Model | undefined, plugins: PluginHost): NonNullable<Model['columns']> =>
  model?.columns?.filter(({ plugin }) => plugins.stateOf(plugin) === 'running') ?? [];

const PluginCells = observer(function PluginCells({ model }: ModelProps): ReactNode {
  const get = useContext(ServicesContext);
  return pluginColumnsOf(model, get(PLUGINS)).map(({ values, ...name }, at) => {
    const text = settingValue(
      get,
      name,
      values.filter((value) => value !== ''),
    );
    return (
      <td key={at} className={`${styles.medium} ${styles.pluginCell}`}>
        <bdi title={text}>{text}</bdi>
      </td>
    );
  });
});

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
      <PluginCells model={model} />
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
  const plugins = useService(PLUGINS);
  const i18n = useService(I18N);
  const { t } = i18n;
  const added = pluginColumnsOf(models[0], plugins);
  return (
    <div className={added.length ? styles.withPlugins : undefined}>
      <table className={styles.table} aria-label={t('library.title')}>
        <thead>
          <tr>
            <th>{t('library.column.name')}</th>
            <th>{t('library.field.status')}</th>
            <th className={styles.wide}>{t('library.column.variants')}</th>
            <th className={styles.wide}>{t('library.column.type')}</th>
            {added.map((column, at) => (
              <th key={at} className={styles.medium}>
                {settingLabel(i18n, column)}
              </th>
            ))}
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
    </div>
  );
});
