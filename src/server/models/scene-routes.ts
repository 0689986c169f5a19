import { compareStructural } from 'mobx';
import { getModelSetting, getScene, postModelSetting, saveScene } from '../../contracts/api/models';
import { readSettings, type Fields } from '../../core';
import type { Backend } from '../backend';
import type { Api } from '../http/api';
import { keys } from '../storage-keys';
import { describeModel } from './describe';
import { refOf, requireModel, sourceOf, type ModelRow } from './records';
import { currentDocument, listingOf, saveDocument, saveSettings } from './scene';

/** The specification's model config: the merge of the slices. */
function modelConfig(backend: Backend, row: ModelRow, variant: number): Fields & { uuid: string; companyId: string } {
  const { slices } = backend.plugins;
  const document = currentDocument(backend, row);
  const perVariant = slices.filter(({ scope }) => scope === 'variant');
  return {
    ...listingOf(row),
    ...readSettings(document, slices, variant),
    variantSettings: document.variants.map(({ index }) => ({ index, ...readSettings(document, perVariant, index) })),
    uuid: row.id,
    companyId: row.company_id,
    variant,
    revision: row.revision,
  };
}

export function sceneRoutes(api: Api, backend: Backend): void {
  const { database, grants } = backend;

  api(getScene, async ({ caller, params, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const { file, facts, conversion } = sourceOf(row);
    return {
      model: await describeModel(backend, row, absolute),
      document: currentDocument(backend, row),
      facts,
      conversion,
      sourceUrl: absolute(grants.download(keys.draft(refOf(row), file))),
    };
  });

  api(saveScene, async ({ caller, params, body, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    return describeModel(backend, await saveDocument(backend, caller, row, body), absolute);
  });

  api(getModelSetting, async ({ caller, params, query }) =>
    modelConfig(backend, await requireModel(database, caller.companyId, params.uuid), query.variant),
  );

  api(postModelSetting, async ({ caller, body: { variant, revision, variantSettings = [], ...fields } }) => {
    const row = await requireModel(database, caller.companyId, fields.uuid);
    // A config states a variant's fields twice. Only the copy that the caller changed may count.
    const stored = modelConfig(backend, row, variant);
    const changed = Object.entries(fields).filter(([name, value]) => !compareStructural(value, stored[name]));
    const perVariant = new Set(
      backend.plugins.slices.flatMap(({ scope, schema }) => (scope === 'variant' ? Object.keys(schema.shape) : [])),
    );
    const sets = variantSettings.map(({ index, ...own }) => ({
      variant: index,
      fields: Object.fromEntries(Object.entries(own).filter(([name]) => perVariant.has(name))),
    }));
    return modelConfig(
      backend,
      await saveSettings(backend, caller, row, [...sets, { variant, fields: Object.fromEntries(changed) }], revision),
      variant,
    );
  });
}
