import type { Generated } from 'kysely';
import type { MEDIA_STATES, ProductState, StoreProduct, SyncAction } from '../contract/shopify';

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
      /** Some of `StoreSettings`. */
      settings: Generated<Json>;
      /** A `Connection`. It outlives an uninstall, with the custom app's secret, to verify the webhooks that follow. */
      connection: Json | null;
      /** Set while the connection works. A store belongs to one company at a time. */
      connected_shop: string | null;
      sealed_secret: string | null;
      sealed_tokens: string | null;
      renewing_until: Generated<Time>;
      webhooks: Generated<Flag>;
      sync_id: Generated<string>;
      /** A `Reading`, while the catalogue is read. */
      reading: Json | null;
      /** When the last read began. */
      read_at: Generated<Time>;
      previewed: Generated<Flag>;
      /** When a sync last went past its preview, and who asked for one last. */
      synced_at: Time | null;
      synced_by: string | null;
      /** The last sync's `Failure`. */
      failure: Json | null;
    };
    shopify_products: {
      company_id: string;
      product_id: number;
      /** The last sync that saw it. */
      sync_id: string;
      title: string;
      search_text: string;
      /** A `Listing`. */
      listing: Json;
      link: NonNullable<StoreProduct['link']> | null;
      model_id: string | null;
      /** A hash of the `Link` that the storefront follows. */
      link_stamp: string | null;
      /** A `GeneratedModel`: what its generated model came from. */
      made: Json | null;
      /** A `PendingGeneration`, from the charge until the model is made or has failed. */
      making: Json | null;
      /** The recipe that last failed. Only a user's own sync tries it again. */
      failed_stamp: string | null;
      /** A `Plan`. */
      plan: Json;
      action: SyncAction;
      credits: number;
      state: ProductState;
      /** A list of `StoredCause`. */
      notes: Json | null;
    };
    /** It outlives its product, until the store's copy is removed. */
    shopify_media: {
      company_id: string;
      product_id: number;
      wanted: Flag;
      state: (typeof MEDIA_STATES)[number];
      /** A list of `StoredFile`. */
      files: Generated<Json>;
      /** A `StoredCause`. */
      failure: Json | null;
    };
    shopify_deliveries: { company_id: string; id: string; created_at: Time };
  }
}
