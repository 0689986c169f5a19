import { z } from 'zod';
import { explain } from '../../../contracts/issues';
import { messageFields, messageSchema } from '../../../contracts/message';
import { line } from '../../../contracts/text';
import { storeSettingsMessages as messages } from './messages';

/** The word in an image's alt text that makes it the photo of the product's model. */
export const ALT_MARKER = 'plinthvisualiserimage';
export const SHOPIFY_SCOPES = ['read_products', 'write_products', 'write_files'];
/** The workbench's page that Shopify sends a merchant back to. */
export const SHOPIFY_CALLBACK = '/shopify/callback';
export const SHOPIFY_GUIDELINES = '/shopify/guidelines';

const NAME = '([a-z0-9][a-z0-9-]{0,59})';
const SHOP_ADDRESS = new RegExp(
  `^(?:${NAME}|(?:https://)?(?:${NAME}\\.myshopify\\.com|admin\\.shopify\\.com/store/${NAME})(?:[/?#].*)?)$`,
);

/** `NAME.myshopify.com`, for a store's name, its address, or an address in its admin. */
export function shopOf(address: string): string | undefined {
  const name = SHOP_ADDRESS.exec(address.trim().toLowerCase())?.slice(1).find(Boolean);
  return name && `${name}.myshopify.com`;
}

export const isShopName = (name: string): boolean => shopOf(name) === name;

/** Empty for none. */
export const storeUrlSchema = line(500)
  .refine((address) => !address || shopOf(address), explain(messages.invalidStoreUrl))
  .overwrite((address) => shopOf(address) ?? address);

export const withoutLastSlashes = (text: string): string => text.replace(/(?<![/:])\/+$/, '');

export const prefixSchema = line(500)
  .overwrite(withoutLastSlashes)
  .regex(/^$|^(https:\/\/)?[^\s/:@?#]+\.[^\s/:@?#]+(:\d+)?(\/[^\s?#]*)?$/i, explain(messages.invalidPrefix))
  .refine((prefix) => !prefix || URL.canParse(productUrlOf(prefix, 'a')), explain(messages.invalidPrefix));

export function productUrlOf(prefix: string, handle: string): string {
  return prefix && `https://${prefix.replace(/^https:\/\//i, '')}/${encodeURIComponent(handle)}`;
}

/** The flags that a sync acts on. The specification's other three are only stored. */
export const STORE_CATEGORIES = ['rugs', 'furniture', 'wallart'] as const;
export type StoreCategory = (typeof STORE_CATEGORIES)[number];

export const storeSettingsSchema = z.object({
  productUrlPrefix: prefixSchema,
  dimensionUnit: z.enum(['cm', 'ft']),
  rugs: z.boolean(),
  furniture: z.boolean(),
  paint: z.boolean(),
  flooring: z.boolean(),
  fitout: z.boolean(),
  wallart: z.boolean(),
  /** After the first sync: every day, and whenever a product changes. */
  automatic: z.boolean(),
});
export type StoreSettings = z.infer<typeof storeSettingsSchema>;

export const DEFAULT_STORE_SETTINGS: StoreSettings = {
  productUrlPrefix: '',
  dimensionUnit: 'cm',
  rugs: false,
  furniture: false,
  paint: false,
  flooring: false,
  fitout: false,
  wallart: false,
  automatic: true,
};

export const ACTIONS = ['create', 'update', 'link', 'unchanged', 'skip'] as const;
export type SyncAction = (typeof ACTIONS)[number];

/** `planned` waits for a user's approval. `stopped` was never started, and costs nothing. */
export const PRODUCT_STATES = ['planned', 'queued', 'making', 'done', 'failed', 'stopped'] as const;
export type ProductState = (typeof PRODUCT_STATES)[number];

export const SKIP_REASONS = [
  'inactive',
  'noCategory',
  'categoryOff',
  'unmarked',
  'imageNotReady',
  'noSize',
  'tooManySizes',
  'noProvider',
  'noPhotos',
  'modelDeleted',
  'unlinked',
] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];

export const LINK_STATUSES = ['linked', 'draft', 'none'] as const;
export const MEDIA_STATES = ['pending', 'attached', 'absent', 'failed'] as const;

/** Present only after a failure. Its `message` is in the caller's language. */
const causeFields = z.object(messageFields).partial().shape;

export const syncSchema = z.object({
  state: z.enum(['idle', 'reading', 'previewed', 'making', 'done', 'stopped', 'failed']),
  ...causeFields,
  /** How many products have been read so far. */
  read: z.int(),
  /** The number of products and their total cost, for each action and state. */
  groups: z.array(
    z.object({ action: z.enum(ACTIONS), state: z.enum(PRODUCT_STATES), count: z.int(), credits: z.int() }),
  ),
  syncedTime: z.number().optional(),
});
export type Sync = z.infer<typeof syncSchema>;

export const storeSchema = storeSettingsSchema.extend({
  shopifyUrl: z.string(),
  /** What the operator has set up. */
  offer: z.object({
    enabled: z.boolean(),
    oauth: z.boolean(),
    installUrl: z.string().optional(),
    prices: z.record(z.enum(STORE_CATEGORIES), z.int()),
    furniture: z.boolean(),
    /** Absent where credits are not counted. */
    welcomeCredits: z.int().optional(),
    /** Whether this server makes models from photos at all. */
    photos: z.boolean(),
  }),
  connection: z
    .object({
      state: z.enum(['connected', 'expired', 'uninstalled']),
      method: z.enum(['oauth', 'credentials']),
      name: z.string(),
      themeEditorUrl: z.string(),
      /** Whether the store tells Plinth of changes. */
      webhooks: z.boolean(),
    })
    .optional(),
  credits: z.int(),
  sync: syncSchema,
});
export type Store = z.infer<typeof storeSchema>;

export const storeProductSchema = z.object({
  id: z.int(),
  title: z.string(),
  skus: z.array(z.string()),
  status: z.enum(LINK_STATUSES),
  link: z.enum(['generated', 'sku', 'hand', 'none']).optional(),
  model: z.object({ id: z.uuid(), name: z.string() }).optional(),
  action: z.enum(ACTIONS),
  state: z.enum(PRODUCT_STATES),
  /** From 0 to 1, while its model is made. */
  progress: z.number().optional(),
  credits: z.int(),
  sizes: z.array(z.string()),
  reason: z.enum(SKIP_REASONS).optional(),
  /** Variants that the model does not cover. */
  leftOut: z.array(z.string()),
  /** Warnings, or the cause of a failure, in the caller's language. */
  notes: z.array(z.string()),
  noteDetails: z.array(messageSchema),
  /** Present if the user asked to attach the model as Shopify 3D media. */
  media: z.object({ state: z.enum(MEDIA_STATES), ...causeFields }).optional(),
});
export type StoreProduct = z.infer<typeof storeProductSchema>;
