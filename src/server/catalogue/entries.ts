import { z } from 'zod';
import { readSettings } from '../../core';
import type { ModelRow } from '../models/records';
import { currentDocument, listingOf } from '../models/scene';
import type { PluginModels } from '../plugins';
import type { StoredModel } from './stored';

// With defaults, for a server on which the plugin that owns a field is off.
const text = z.string().default('');
const metres = z.number().default(0);
const detailsSchema = z.object({
  name: text,
  categories: z.array(z.string()),
  productUrl: text,
  altText: text,
  statedWidth: metres,
  statedHeight: metres,
  statedDepth: metres,
});
const labelSchema = z.object({ variantName: text, sku: text });

export type Details = z.infer<typeof detailsSchema>;
export type Label = z.infer<typeof labelSchema>;

/** A model as the catalogue shows it. */
export interface Entry {
  id: string;
  revision: number;
  details: Details;
  variants: (Label & { index: number })[];
}

export function entriesOf(models: StoredModel[], plugins: PluginModels): Entry[] {
  const slices = plugins.slices.filter(({ defaults }) => 'altText' in defaults || 'sku' in defaults);
  return (models as ModelRow[]).map((row) => {
    const document = currentDocument({ plugins }, row);
    return {
      id: row.id,
      revision: row.revision,
      details: detailsSchema.parse({ ...readSettings(document, slices, 0), ...listingOf(row) }),
      variants: document.variants.map(({ index }) => ({
        index,
        ...labelSchema.parse(readSettings(document, slices, index)),
      })),
    };
  });
}
