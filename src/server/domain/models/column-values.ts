import type { SceneDocument } from '../../../contracts/document';
import type { Model } from '../../../contracts/model';
import { InvalidInput, offeredOf, readSlice, type Fields, type Slice } from '../../../core';
import type { PluginModels } from '../../platform/plugins/plugins';

/** A value that a later version of the plugin stored must not take the whole library down. */
function valuesOf(document: SceneDocument, slice: Slice): Fields[] {
  try {
    return offeredOf(document).map((index) => readSlice(document, slice, index));
  } catch (error) {
    if (error instanceof InvalidInput) return [];
    throw error;
  }
}

export function columnValuesOf(document: SceneDocument, { columns }: PluginModels): Model['columns'] {
  if (!columns.length) return undefined;
  return columns.flatMap(({ plugin, slice, fields }) => {
    const all = valuesOf(document, slice);
    return fields.map((field) => ({ plugin, field, values: [...new Set(all.flatMap((value) => value[field] ?? []))] }));
  });
}
