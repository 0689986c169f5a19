// Everything that Plinth asks of the Admin API. The tests check each `document` against Shopify's published schema.
import { z } from 'zod';
import { isShopName } from '../contract/shopify';

export const API_VERSION = '2026-10';

export interface Operation<T> {
  document: string;
  /** What Plinth relies on in the answer. */
  answer: z.ZodType<T>;
  /** Not idempotent, so it is never retried. */
  once?: boolean;
}

const operation = <T>(document: string, answer: z.ZodType<T>, once?: boolean): Operation<T> => ({
  document,
  answer,
  once,
});

const nodesOf = <T>(node: z.ZodType<T>) => z.object({ nodes: z.array(node) });
const pageOf = <T>(node: z.ZodType<T>) =>
  nodesOf(node).extend({ pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }) });
const withId = z.object({ id: z.string() });
const userErrors = z.array(z.object({ message: z.string() }));

const PAGE = 'pageInfo { hasNextPage endCursor }';
const ERRORS = 'userErrors { message }';
const VARIANTS = `${PAGE} nodes { id sku title selectedOptions { name value } media(first: 1) { nodes { id } } }`;
const MEDIA = `${PAGE} nodes { id alt mediaContentType ... on MediaImage { image { url } } }`;
const PRODUCT = `id title handle status updatedAt productType tags category { fullName }
  variants(first: 20) { ${VARIANTS} } media(first: 10) { ${MEDIA} }`;
const MODEL = '... on Model3d { id filename fileStatus fileErrors { message } }';

const variants = pageOf(
  withId.extend({
    sku: z.string().nullable(),
    title: z.string(),
    selectedOptions: z.array(z.object({ name: z.string(), value: z.string() })),
    media: nodesOf(withId),
  }),
);
const media = pageOf(
  withId.extend({
    alt: z.string().nullable(),
    mediaContentType: z.string(),
    image: z.object({ url: z.string() }).nullish(),
  }),
);
const product = withId.extend({
  title: z.string(),
  handle: z.string(),
  status: z.string(),
  updatedAt: z.string(),
  productType: z.string(),
  tags: z.array(z.string()),
  category: z.object({ fullName: z.string() }).nullable(),
  variants,
  media,
});
export type ProductNode = z.infer<typeof product>;

const model = withId.extend({ filename: z.string(), fileStatus: z.string(), fileErrors: userErrors });
export type ModelNode = z.infer<typeof model>;

export const SHOP = operation(
  'query Shop { shop { name myshopifyDomain primaryDomain { host } } currentAppInstallation { accessScopes { handle } } }',
  z.object({
    shop: z.object({
      name: z.string(),
      myshopifyDomain: z.string().refine(isShopName),
      primaryDomain: z.object({ host: z.string() }),
    }),
    currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
  }),
);

export const PRODUCTS = operation(
  `query Products($first: Int!, $after: String, $query: String) {
    products(first: $first, after: $after, query: $query, sortKey: ID) { ${PAGE} nodes { ${PRODUCT} } } }`,
  z.object({ products: pageOf(product) }),
);

export const ONE_PRODUCT = operation(
  `query OneProduct($id: ID!) { product(id: $id) { ${PRODUCT} } }`,
  z.object({ product: product.nullable() }),
);

export const MORE_VARIANTS = operation(
  `query MoreVariants($id: ID!, $after: String) { product(id: $id) { page: variants(first: 100, after: $after) { ${VARIANTS} } } }`,
  z.object({ product: z.object({ page: variants }).nullable() }),
);

export const MORE_MEDIA = operation(
  `query MoreMedia($id: ID!, $after: String) { product(id: $id) { page: media(first: 250, after: $after) { ${MEDIA} } } }`,
  z.object({ product: z.object({ page: media }).nullable() }),
);

export const SUBSCRIPTIONS = operation(
  'query Subscriptions($uri: String!) { webhookSubscriptions(first: 50, uri: $uri) { nodes { topic } } }',
  z.object({ webhookSubscriptions: nodesOf(z.object({ topic: z.string() })) }),
);

export const SUBSCRIBE = operation(
  `mutation Subscribe($topic: WebhookSubscriptionTopic!, $subscription: WebhookSubscriptionInput!) {
    result: webhookSubscriptionCreate(topic: $topic, webhookSubscription: $subscription) { ${ERRORS} } }`,
  z.object({ result: z.object({ userErrors }) }),
  true,
);

export const FILES = operation(
  `query Files($ids: [ID!]!, $query: String!) {
    known: nodes(ids: $ids) { ${MODEL} } found: files(first: 20, query: $query) { nodes { ${MODEL} } } }`,
  z.object({ known: z.array(model.nullable()), found: nodesOf(model.partial()) }),
);

export const STAGE_UPLOAD = operation(
  `mutation StageUpload($input: [StagedUploadInput!]!) {
    result: stagedUploadsCreate(input: $input) { stagedTargets { url resourceUrl parameters { name value } } ${ERRORS} } }`,
  z.object({
    result: z.object({
      stagedTargets: z
        .array(
          z.object({
            url: z.string().nullable(),
            resourceUrl: z.string().nullable(),
            parameters: z.array(z.object({ name: z.string(), value: z.string() })),
          }),
        )
        .nullable(),
      userErrors,
    }),
  }),
);

export const CREATE_FILE = operation(
  `mutation CreateFile($files: [FileCreateInput!]!) { result: fileCreate(files: $files) { files { id } ${ERRORS} } }`,
  z.object({ result: z.object({ files: z.array(withId).nullable(), userErrors }) }),
  true,
);

export const UPDATE_FILES = operation(
  `mutation UpdateFiles($files: [FileUpdateInput!]!) { result: fileUpdate(files: $files) { ${ERRORS} } }`,
  z.object({ result: z.object({ userErrors }) }),
);

export const DELETE_FILES = operation(
  `mutation DeleteFiles($ids: [ID!]!) { result: fileDelete(fileIds: $ids) { ${ERRORS} } }`,
  z.object({ result: z.object({ userErrors }) }),
  true,
);
