import { extensionOf } from '../../contracts/files';
import type { Model } from '../../contracts/model';
import type { Release } from '../../contracts/release';
import { readSettings } from '../../core';
import type { Backend } from '../backend';
import { describePublication } from '../publishing/links';
import { keys } from '../storage-keys';
import { thumbnailName } from './drafts';
import { documentOf, refOf, sourceOf, type ModelRow, type Upload } from './records';

type Absolute = (path: string) => string;

function describe({ grants, address, plugins }: Backend, row: ModelRow, busy: boolean, absolute: Absolute): Model {
  const release = row.manifest ? (JSON.parse(row.manifest) as Release) : undefined;
  const document = documentOf(row);
  const { variants } = document;
  const source = row.source ? sourceOf(row) : undefined;
  const { posterFile } = readSettings(
    document,
    plugins.slices.filter(({ defaults }) => 'posterFile' in defaults),
    0,
  );
  const format = source?.conversion.format ?? extensionOf((JSON.parse(row.upload) as Upload).entry);
  const draftUrl = (file: string): string => absolute(grants.download(keys.draft(refOf(row), file)));
  return {
    id: row.id,
    companyId: row.company_id,
    name: row.name,
    categories: JSON.parse(row.categories) as string[],
    colours: JSON.parse(row.colours) as string[],
    fileTypes: [format],
    parentModel: true,
    createdTime: row.created_at,
    variants: variants.length,
    variantInfo: variants.map(({ index }) => ({
      index,
      status: release?.variants.some((live) => live.index === index) ? 'PUBLISHED' : 'DRAFT',
    })),
    status: release ? 'PUBLISHED' : busy ? 'PENDING' : 'DRAFT',
    v0: format === 'gltf',
    revision: row.revision,
    uploadedBytes: row.uploaded_bytes,
    thumbnailUrl: source && draftUrl(typeof posterFile === 'string' ? thumbnailName(posterFile) : source.thumbnail),
    publication: release && describePublication(address.public, release, row.released_revision ?? 0),
  };
}

/** Models as the API shows them. */
export async function describeModels(backend: Backend, rows: ModelRow[], absolute: Absolute): Promise<Model[]> {
  if (!rows.length) return [];
  const jobs = await backend.database
    .selectFrom('jobs')
    .select('model_id')
    .where('state', 'in', ['queued', 'running'])
    .where(
      'model_id',
      'in',
      rows.map(({ id }) => id),
    )
    .execute();
  return rows.map((row) =>
    describe(backend, row, !row.source || jobs.some((job) => job.model_id === row.id), absolute),
  );
}

export async function describeModel(backend: Backend, row: ModelRow, absolute: Absolute): Promise<Model> {
  return (await describeModels(backend, [row], absolute))[0]!;
}
