import type { Generated } from 'kysely';
import type { Actor } from '../../../contracts/actor';
import type { Json } from '../../../server/platform/database/json';
import type { MEDIA_STATES, ProductState, StoreProduct, StoreSettings, SyncAction } from '../contract/shopify';
import type { Listing } from './catalogue';
import type { Failure, StoredCause } from './failure';
import type { PendingGeneration } from './make-task';
import type { StoredFile } from './media-task';
import type { GeneratedModel, Plan } from './plan';
import type { Reading } from './read-task';
import type { Connection } from './stores';

declare module '../../../server/platform/database/tables' {
  interface Tables {
    shopify_stores: {
      company_id: string;
      /** As it was typed until the store is connected, and from then on its permanent name. */
      shop: Generated<string>;
      /** The name that was typed, if that was another. */
      alias: string | null;
      /** When Shopify was last asked about the store itself. */
      checked_at: Generated<Time>;
      settings: Generated<Json<Partial<StoreSettings>>>;
      /** It outlives an uninstall, with the custom app's secret, to verify the webhooks that follow. */
      connection: Json<Connection> | null;
      /** Set while the connection works. A store belongs to one company at a time. */
      connected_shop: string | null;
      sealed_secret: string | null;
      sealed_tokens: string | null;
      renewing_until: Generated<Time>;
      webhooks: Generated<Flag>;
      sync_id: Generated<string>;
      /** Set while the catalogue is read. */
      reading: Json<Reading> | null;
      /** When the last read began. */
      read_at: Generated<Time>;
      previewed: Generated<Flag>;
      /** When a sync last went past its preview, and who asked for one last. */
      synced_at: Time | null;
      synced_by: string | null;
      /** Of the last sync. */
      failure: Json<Failure> | null;
    };
    shopify_products: {
      company_id: string;
      product_id: number;
      /** The last sync that saw it. */
      sync_id: string;
      title: string;
      search_text: string;
      listing: Json<Listing>;
      link: NonNullable<StoreProduct['link']> | null;
      model_id: string | null;
      /** A hash of the `Link` that the storefront follows. */
      link_stamp: string | null;
      /** What its generated model came from. */
      made: Json<GeneratedModel> | null;
      /** Set from the charge until the model is made or has failed. */
      making: Json<PendingGeneration> | null;
      /** The recipe that last failed. Only a user's own sync tries it again. */
      failed_stamp: string | null;
      plan: Json<Plan>;
      action: SyncAction;
      credits: number;
      state: ProductState;
      /** Who started the sync that queued it. Null for an automatic one. */
      queued_by: Json<Actor> | null;
      notes: Json<StoredCause[]> | null;
    };
    /** It outlives its product, until the store's copy is removed. */
    shopify_media: {
      company_id: string;
      product_id: number;
      wanted: Flag;
      state: (typeof MEDIA_STATES)[number];
      files: Generated<Json<StoredFile[]>>;
      failure: Json<StoredCause> | null;
    };
    shopify_deliveries: { company_id: string; id: string; created_at: Time };
  }
}
