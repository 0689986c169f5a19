import { sql } from 'kysely';
import { extensionOf } from '../../../contracts/files';
import { RESTORE_MS, type Model, type ModelJob } from '../../../contracts/model';
import { ownFilesBy, readSlice } from '../../../core';
import type { Backend } from '../../platform/backend';
import { fromJson } from '../../platform/database/json';
import { keys } from '../../platform/storage-keys';
import { describePublication } from '../links/links';
import { viewerPageOf } from '../links/theme';
import { duplicated } from '../skus/duplicates';
import { columnValuesOf } from './column-values';
import { thumbnailName } from './drafts';
import { activeJobs, standingFailures } from './model-jobs';
import { documentOf, refOf, sourceOf, type ModelRow } from './records';

type Absolute = (path: string) => string;

const MAX_DUPLICATES = 2000;

/** What a model's own row does not hold. */
interface ModelContext {
  job?: ModelJob;
  updatedBy?: string;
  duplicates: Model['duplicates'];
  viewerPage: string;
  absolute: Absolute;
}

function describe(
  { grants, address, plugins, settings }: Backend,
  row: ModelRow,
  { job, updatedBy, duplicates, viewerPage, absolute }: ModelContext,
): Model {
  const busy = job ? job.state !== 'failed' : !row.source;
  const release = fromJson(row, 'manifest');
  const document = documentOf(row);
  const { variants } = document;
  const heldBack = fromJson(row, 'held_back') ?? [];
  const source = row.source ? sourceOf(row) : undefined;
  const { poster } = ownFilesBy(plugins.slices, (slice) => readSlice(document, slice, 0));
  const format = source?.conversion.format ?? extensionOf(fromJson(row, 'upload').entry);
  const draftUrl = (file: string): string => absolute(grants.download(keys.draft(refOf(row), file)));
  return {
    id: row.id,
    companyId: row.company_id,
    name: row.name,
    categories: fromJson(row, 'categories'),
    colours: fromJson(row, 'colours'),
    fileTypes: [format],
    parentModel: true,
    createdTime: row.created_at,
    updatedTime: row.updated_at,
    updatedBy,
    purgeTime: row.deleted_at === null ? undefined : row.deleted_at + RESTORE_MS,
    variants: variants.length,
    variantInfo: variants.map(({ index }) => ({
      index,
      status: release?.variants.some((live) => live.index === index) ? 'PUBLISHED' : 'DRAFT',
      heldBack: heldBack.includes(index) || undefined,
    })),
    status: release ? 'PUBLISHED' : busy ? 'PENDING' : 'DRAFT',
    v0: format === 'gltf',
    revision: row.revision,
    uploadedBytes: row.uploaded_bytes,
    thumbnailUrl: source && draftUrl(poster ? thumbnailName(poster) : source.thumbnail),
    publication:
      release &&
      describePublication(settings.PLINTH_CDN_URL ?? address.public, release, row.live_revision ?? 0, viewerPage),
    unpublishedChanges: release !== undefined && row.released_revision !== row.revision,
    auditWarnings: row.audit_warnings,
    columns: columnValuesOf(document, plugins),
    duplicates: duplicates?.length ? duplicates : undefined,
    job,
  };
}

/** Models of one company, as the API shows them. */
export async function describeModels(backend: Backend, rows: ModelRow[], absolute: Absolute): Promise<Model[]> {
  const { database } = backend;
  const companyId = rows[0]?.company_id;
  if (!companyId) return [];
  const ids = rows.map(({ id }) => id);
  // In this order, so that a job which fails between the two queries is seen by one of them.
  const active = await activeJobs(database, companyId, ids);
  const failed = await standingFailures(database, companyId, ids);
  const members = await database
    .selectFrom('members')
    .select(['sub', 'name', 'email'])
    .where('company_id', '=', companyId)
    .where(
      'sub',
      'in',
      rows.map((row) => row.updated_by),
    )
    .execute();
  const shared = await duplicated(database, companyId)
    .innerJoin('models', 'models.id', 'other.model_id')
    .select([
      'own.model_id',
      'models.id',
      'models.name',
      sql<'sku' | 'address'>`case when own.variant is null then 'address' else 'sku' end`.as('of'),
    ])
    .distinct()
    .where('own.model_id', 'in', ids)
    .limit(MAX_DUPLICATES)
    .execute();
  const viewerPage = await viewerPageOf(backend, companyId);
  return rows.map((row) => {
    const member = members.find(({ sub }) => sub === row.updated_by);
    const job = active[row.id] ?? failed[row.id];
    const duplicates = shared.flatMap(({ model_id, ...other }) => (model_id === row.id ? other : []));
    return describe(backend, row, { job, duplicates, updatedBy: member?.name || member?.email, viewerPage, absolute });
  });
}

export async function describeModel(backend: Backend, row: ModelRow, absolute: Absolute): Promise<Model> {
  return (await describeModels(backend, [row], absolute))[0]!;
}
