import { compareStructural } from 'mobx';
import { deleteVariant, getModelSetting, getScene, postModelSetting, saveScene } from '../../../contracts/api/models';
import { fieldHolding, readSettings, variantOf, type Fields } from '../../../core';
import { editMessages } from '../../../core/messages';
import type { Backend } from '../../platform/backend';
import { fromJson } from '../../platform/database/json';
import { HttpError } from '../../platform/errors/http-error';
import { keys } from '../../platform/storage-keys';
import type { Api } from '../access/api';
import { describeModel } from './describe';
import { refOf, requireModel, type ModelRow } from './records';
import { currentDocument, listingOf, saveDocument, saveSettings } from './scene';
import { currentSource, readSource, sourceNamesOf } from './sources';

/** The setting that the specification calls a variant's `name`. */
const nameField = ({ plugins }: Backend): string => fieldHolding(plugins.slices, 'variantName') ?? '';

/** The specification's model config: the merge of the slices. */
function modelConfig(backend: Backend, row: ModelRow, variant: number): Fields & { uuid: string; companyId: string } {
  const { slices } = backend.plugins;
  const document = currentDocument(backend, row);
  const live = fromJson(row, 'manifest')?.variants.map(({ index }) => index) ?? [];
  const perVariant = slices.filter(({ scope }) => scope === 'variant');
  return {
    ...listingOf(row),
    ...readSettings(document, slices, variant),
    variantSettings: document.variants.map(({ index }) => {
      const { [nameField(backend)]: name, ...own } = readSettings(document, perVariant, index);
      return { index, name, status: live.includes(index) ? 'PUBLISHED' : 'DRAFT', ...own };
    }),
    uuid: row.id,
    companyId: row.company_id,
    variant,
    revision: row.revision,
  };
}

export function sceneRoutes(api: Api, backend: Backend): void {
  const { database, files, grants } = backend;

  api(getScene, async ({ caller, params, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    const first = await currentSource(backend, row);
    const further = sourceNamesOf(row).map(async (name) => [name, await readSource(files, refOf(row), name)] as const);
    const sources = Object.fromEntries(await Promise.all(further));
    const document = currentDocument(backend, row);
    const shown = sources[variantOf(document, 0).source ?? ''];
    const { file, editorFile, facts, conversion } = shown ?? first;
    return {
      model: await describeModel(backend, row, absolute),
      document,
      file,
      editorFile,
      facts,
      conversion,
      sources,
      first: shown && first,
      sourceUrl: absolute(grants.download(keys.draft(refOf(row), file))),
    };
  });

  api(saveScene, async ({ caller, params, body, absolute }) => {
    const row = await requireModel(database, caller.companyId, params.uuid);
    return describeModel(backend, await saveDocument(backend, caller, row, body), absolute);
  });

  api(deleteVariant, async ({ caller, params: { uuid, variantIndex }, absolute }) => {
    const row = await requireModel(database, caller.companyId, uuid);
    const stored = currentDocument(backend, row);
    if (variantIndex === 0) throw new HttpError(400, editMessages.originalRequired());
    const variants = stored.variants.filter(({ index }) => index !== variantIndex);
    if (variants.length === stored.variants.length)
      throw new HttpError(404, editMessages.noVariant({ index: variantIndex }));
    const saved = await saveDocument(backend, caller, row, {
      document: { ...stored, variants },
      revision: row.revision,
    });
    return describeModel(backend, saved, absolute);
  });

  api(getModelSetting, async ({ caller, params, query }) =>
    modelConfig(backend, await requireModel(database, caller.companyId, params.uuid), query.variant),
  );

  api(postModelSetting, async ({ caller, body: { variant, revision, variantSettings = [], ...fields } }) => {
    const row = await requireModel(database, caller.companyId, fields.uuid);
    // A config has a variant's fields at the top and in `variantSettings`. An unchanged copy must not undo a changed one.
    const stored = modelConfig(backend, row, variant);
    const changed = Object.entries(fields).filter(([name, value]) => !compareStructural(value, stored[name]));
    const perVariant = new Set(
      backend.plugins.slices.flatMap(({ scope, schema }) => (scope === 'variant' ? Object.keys(schema.shape) : [])),
    );
    const sets = variantSettings.map(({ index, name: given, ...own }) => ({
      variant: index,
      fields: Object.fromEntries(
        Object.entries({ [nameField(backend)]: given, ...own }).filter(([name]) => perVariant.has(name)),
      ),
    }));
    return modelConfig(
      backend,
      await saveSettings(backend, caller, row, [...sets, { variant, fields: Object.fromEntries(changed) }], revision),
      variant,
    );
  });
}
