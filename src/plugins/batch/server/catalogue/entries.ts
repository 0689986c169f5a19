import { z } from 'zod';
import { placementOf, readSettings } from '../../../../core';
import type { ModelRow } from '../../../../server/domain/models/records';
import { currentDocument, listingOf } from '../../../../server/domain/models/scene';
import type { PluginModels } from '../../../../server/platform/plugins/plugins';
import type { StoredModel } from './stored';

// With defaults, for a server on which the plugin that owns a field is off.
const text = z.string().default('');
const metres = z.number().default(0);
const detailsSchema = z.object({
  name: text,
  categories: z.array(z.string()),
  productUrl: text,
  altText: text,
});
const variantSchema = z.object({
  variantName: text,
  sku: text,
  statedWidth: metres,
  statedHeight: metres,
  statedDepth: metres,
});

export type Details = z.infer<typeof detailsSchema>;
export type EntryVariant = z.infer<typeof variantSchema> & { index: number };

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

export function entriesOf(models: StoredModel[], plugins: PluginModels): Entry[] {
  const slices = plugins.slices.filter(({ defaults }) =>
    ['altText', 'sku', 'statedWidth'].some((field) => field in defaults),
  );
  return (models as ModelRow[]).map((row) => {
    const document = currentDocument({ plugins }, row);
    return {
      id: row.id,
      revision: row.revision,
      details: detailsSchema.parse({ ...readSettings(document, slices, 0), ...listingOf(row) }),
      variants: document.variants.map(({ index }) => ({
        index,
        ...variantSchema.parse(readSettings(document, slices, index)),
      })),
      oneSize:
        new Set(
          document.variants.map(({ index, source }) => `${source} ${placementOf(document, plugins.slices, index)}`),
        ).size === 1,
      imported: row.imported ? (JSON.parse(row.imported) as Imported) : undefined,
    };
  });
}
