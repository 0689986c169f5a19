import { columnKey } from '../../../../contracts/column-cells';
import type { SceneDocument } from '../../../../contracts/document';
import type { Listing } from '../../../../contracts/outputs';
import { placementOf, readListing, readSlice, type Fields } from '../../../../core';
import type { ModelRow } from '../../../../server/domain/models/records';
import { currentDocument, listingOf } from '../../../../server/domain/models/scene';
import { fromJson } from '../../../../server/platform/database/json';
import type { PluginModels } from '../../../../server/platform/plugins/plugins';
import type { StoredModel } from './stored';

export type Details = Pick<Listing, 'name' | 'categories' | 'productUrl' | 'altText'>;
export type EntryVariant = Pick<Listing, 'variantName' | 'sku' | 'statedWidth' | 'statedHeight' | 'statedDepth'> & {
  index: number;
  /** The values of the plugins' columns, by key. */
  columns?: Fields;
};

/** A row that `plinth push` imported, and the variant that it was for. */
export interface ImportedRow {
  variant?: number;
  cells: Partial<Record<string, string>>;
}

/** What `plinth push` last imported for a model. It is `unknown` for one that an earlier release pushed. */
export type Imported = { rows?: ImportedRow[]; unknown?: boolean };

/** A model as the catalogue shows it. */
export interface Entry {
  id: string;
  revision: number;
  details: Details;
  variants: EntryVariant[];
  /** Its variants show one model at one size, so a stated size may be for all of them. */
  oneSize: boolean;
  imported?: Imported;
}

/** An entry is missing where the plugin that holds it is off. */
function variantEntry(index: number, listing: Partial<Listing>): EntryVariant {
  const { variantName = '', sku = '', statedWidth = 0, statedHeight = 0, statedDepth = 0 } = listing;
  return { index, variantName, sku, statedWidth, statedHeight, statedDepth };
}

function columnValues(document: SceneDocument, { columns }: PluginModels, index: number): Fields {
  const values = columns.flatMap(({ slice, fields }) => {
    const value = readSlice(document, slice, index);
    return fields.map((field) => [columnKey(slice, field), value[field]]);
  });
  return Object.fromEntries(values) as Fields;
}

export function entriesOf(models: StoredModel[], plugins: PluginModels): Entry[] {
  return (models as ModelRow[]).map((row) => {
    const document = currentDocument({ plugins }, row);
    const { productUrl = '', altText = '' } = readListing(document, plugins.slices, 0);
    return {
      id: row.id,
      revision: row.revision,
      details: { ...listingOf(row), productUrl, altText },
      variants: document.variants.map(({ index }) => ({
        ...variantEntry(index, readListing(document, plugins.slices, index)),
        columns: columnValues(document, plugins, index),
      })),
      oneSize:
        new Set(
          document.variants.map(({ index, source }) => `${source} ${placementOf(document, plugins.slices, index)}`),
        ).size === 1,
      imported: fromJson(row, 'imported'),
    };
  });
}
