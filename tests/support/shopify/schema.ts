// The part of the Admin API that the stand-in serves. `shopify-schema.test.ts` holds it to the published schema.
import { existsSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { buildClientSchema, buildSchema, getNamedType, isLeafType, valueFromASTUntyped } from 'graphql';
import { SCHEMA_FILE } from '../../../scripts/shopify-schema.js';

const connection = (name, node = name) => `type ${name}Connection { nodes: [${node}!]! pageInfo: PageInfo! }`;
const MEDIA = 'id: ID! alt: String mediaContentType: MediaContentType!';
const FILE = 'fileStatus: FileStatus! fileErrors: [FileError!]!';

export const SCHEMA = buildSchema(`
  schema { query: QueryRoot mutation: Mutation }
  scalar URL scalar DateTime scalar UnsignedInt64
  interface Node { id: ID! }
  type PageInfo { hasNextPage: Boolean! endCursor: String }
  ${['Product', 'ProductVariant', 'Media', 'File', 'WebhookSubscription'].map((name) => connection(name)).join('\n')}

  type QueryRoot {
    shop: Shop!
    currentAppInstallation: AppInstallation!
    product(id: ID!): Product
    products(first: Int, after: String, query: String, sortKey: ProductSortKeys): ProductConnection!
    nodes(ids: [ID!]!): [Node]!
    files(first: Int, query: String): FileConnection!
    webhookSubscriptions(first: Int, uri: String): WebhookSubscriptionConnection!
  }
  type Shop { name: String! myshopifyDomain: String! primaryDomain: Domain! }
  type Domain { host: String! }
  type AppInstallation { accessScopes: [AccessScope!]! }
  type AccessScope { handle: String! }

  enum ProductSortKeys { ID }
  enum ProductStatus { ACTIVE ARCHIVED DRAFT UNLISTED }
  type Product implements Node {
    id: ID! title: String! handle: String! status: ProductStatus! updatedAt: DateTime!
    productType: String! tags: [String!]! category: TaxonomyCategory
    variants(first: Int, after: String): ProductVariantConnection!
    media(first: Int, after: String): MediaConnection!
  }
  type TaxonomyCategory { fullName: String! }
  type ProductVariant { id: ID! sku: String title: String! selectedOptions: [SelectedOption!]! media(first: Int): MediaConnection! }
  type SelectedOption { name: String! value: String! }

  enum MediaContentType { IMAGE MODEL_3D }
  enum FileStatus { FAILED PROCESSING READY UPLOADED }
  interface Media { ${MEDIA} }
  interface File { id: ID! ${FILE} }
  type FileError { message: String! }
  type Image { url: URL! }
  type MediaImage implements Media & Node { ${MEDIA} image: Image }
  type Model3d implements Media & File & Node { ${MEDIA} ${FILE} filename: String! }

  enum WebhookSubscriptionTopic { APP_UNINSTALLED PRODUCTS_CREATE PRODUCTS_DELETE PRODUCTS_UPDATE }
  type WebhookSubscription { topic: WebhookSubscriptionTopic! }

  type Mutation {
    webhookSubscriptionCreate(topic: WebhookSubscriptionTopic!, webhookSubscription: WebhookSubscriptionInput!): WebhookSubscriptionCreatePayload
    stagedUploadsCreate(input: [StagedUploadInput!]!): StagedUploadsCreatePayload
    fileCreate(files: [FileCreateInput!]!): FileCreatePayload
    fileUpdate(files: [FileUpdateInput!]!): FileUpdatePayload
    fileDelete(fileIds: [ID!]!): FileDeletePayload
  }
  type UserError { message: String! }
  type FilesUserError { message: String! }
  input WebhookSubscriptionInput { uri: String includeFields: [String!] }
  type WebhookSubscriptionCreatePayload { userErrors: [UserError!]! }
  enum StagedUploadTargetGenerateUploadResource { MODEL_3D }
  enum StagedUploadHttpMethodType { POST PUT }
  input StagedUploadInput {
    resource: StagedUploadTargetGenerateUploadResource! filename: String! mimeType: String!
    httpMethod: StagedUploadHttpMethodType fileSize: UnsignedInt64
  }
  type StagedUploadParameter { name: String! value: String! }
  type StagedMediaUploadTarget { url: URL resourceUrl: URL parameters: [StagedUploadParameter!]! }
  type StagedUploadsCreatePayload { stagedTargets: [StagedMediaUploadTarget!] userErrors: [UserError!]! }
  enum FileContentType { MODEL_3D }
  input FileCreateInput { originalSource: String! contentType: FileContentType alt: String }
  input FileUpdateInput { id: ID! referencesToAdd: [ID!] referencesToRemove: [ID!] }
  type FileCreatePayload { files: [File!] userErrors: [FilesUserError!]! }
  type FileUpdatePayload { userErrors: [FilesUserError!]! }
  type FileDeletePayload { userErrors: [FilesUserError!]! }
`);

/** `npm test` fetches it. */
export const hasPublishedSchema = existsSync(SCHEMA_FILE);

export function publishedSchema() {
  const introspection = JSON.parse(gunzipSync(readFileSync(SCHEMA_FILE)).toString());
  return buildClientSchema(introspection.data ?? introspection, { assumeValid: true });
}

/** An object costs 1, and a connection 2 and its nodes' cost times the logarithm of its length. */
export function costOf({ selections }, type, variables) {
  return selections.reduce((sum, selection) => {
    if (selection.kind === 'InlineFragment')
      return sum + costOf(selection.selectionSet, SCHEMA.getType(selection.typeCondition.name.value), variables);
    const of = getNamedType(type.getFields()[selection.name.value].type);
    if (isLeafType(of) || of.name === 'PageInfo') return sum;
    const inner = costOf(selection.selectionSet, of, variables);
    const first = selection.arguments?.find(({ name }) => name.value === 'first');
    if (!first) return sum + inner + (type.name === 'Mutation' ? 10 : 1);
    return sum + 2 + inner * Math.max(1, Math.floor(2 * Math.log(valueFromASTUntyped(first.value, variables))));
  }, 0);
}
