import { warningsOf } from '../../../contracts/conversion';
import { MAX_VARIANTS } from '../../../contracts/document';
import { variantCountOf } from '../../../contracts/facts';
import { baseName, extensionOf, SMALL_FILE_BYTES } from '../../../contracts/files';
import { describeWarnings } from '../../../contracts/message';
import { fileMessages } from '../../../contracts/messages';
import { emptyDocument, withUploadVariants } from '../../../core';
import { listedFiles, modelsIn, withZips } from '../../../pipeline/import/file-set';
import { importModel } from '../../../pipeline/import/import-model';
import { importMessages, warningMessages } from '../../../pipeline/import/messages';
import { checkPublishable } from '../../../pipeline/memory-to-publish';
import { Refusal, zipWithoutModel } from '../../../pipeline/refusal';
import { loadPluginModels } from '../../platform/plugins/plugins';
import type { Work, WorkContext } from '../../platform/queue/job-kind';
import { USEFUL_MEGABYTES } from '../../platform/queue/settings';
import { keys } from '../../platform/storage-keys';
import type { ImportPayload, ImportResult } from './import-job';
import { rangesOfUpload, requireUpload } from './read-stored';
import { applyRevisions } from './revisions';
import { storeSource } from './store-source';

const MAX_SKIPPED_NOTES = 20;

export async function convertUpload(
  { upload, options, revisions, maxFileBytes = SMALL_FILE_BYTES, ...model }: ImportPayload,
  { files, plugins, settings, progress }: WorkContext,
): Promise<Pick<ImportResult, 'source' | 'colours'>> {
  progress('reading', 0.1);
  // Checked first, or a texture that the server lost would be reported as missing from the upload.
  for (const file of upload.files) await requireUpload(files, model, file);
  const { formats } = await loadPluginModels(plugins);
  const byPath = new Map(upload.files.map((file) => [file.path, file]));
  const loose = listedFiles(
    new Map(upload.files.map(({ id, path }) => [path, () => files.read(keys.upload(model, id))])),
    formats,
  );
  const zips = [...byPath.keys()].filter((path) => extensionOf(path) === 'zip');
  const uploaded = await withZips(loose, zips, settings.PLINTH_MAX_FILE_BYTES ?? maxFileBytes, {
    open: async (zip) => rangesOfUpload(files, model, byPath.get(zip)!),
    skipped: upload.skipped,
  });
  const models = await modelsIn(uploaded);
  // The entry is not among them if it is a zip, or only a layer of another file.
  const named = models.find(({ path }) => path === upload.entry);
  const [entry, ...others] = named ? [named] : models;
  if (!entry) throw zipWithoutModel(upload.entry, uploaded.held, formats);

  const { document, conversion } = await importModel(uploaded, entry.path, options);
  // The estimate is for large models. Under a lower limit than the usual one, it would refuse small ones too.
  checkPublishable(entry.path, document, Math.max(USEFUL_MEGABYTES, settings.PLINTH_JOB_MEMORY_MB));
  const otherModels = others
    .filter(({ spare }) => !spare)
    .map(({ path }) => warningMessages.otherModel({ file: baseName(path) }));
  const skipped = uploaded.skipped
    .filter(({ path }) => !conversion.missing.includes(baseName(path)))
    .slice(0, MAX_SKIPPED_NOTES)
    .map(({ reason }) => fileMessages.skipped({ reason }));
  if (revisions) await applyRevisions(document, revisions);
  progress('poster', 0.6);
  const warnings = describeWarnings([...warningsOf(conversion), ...otherModels, ...skipped]);
  const stored = await storeSource(files, model, document, {
    conversion: { ...conversion, ...warnings },
    options,
    revisions,
  });
  const variants = variantCountOf(stored.source.facts);
  if (variants > MAX_VARIANTS)
    throw new Refusal(importMessages.tooManyVariants({ file: baseName(entry.path), variants, limit: MAX_VARIANTS }));
  return stored;
}

export const work: Work<ImportPayload, ImportResult> = async (payload, context) => {
  const { source, colours } = await convertUpload(payload, context);
  const { slices } = await loadPluginModels(context.plugins);
  const { variants } = withUploadVariants(emptyDocument(), slices, 0, source.facts);
  return { source, colours, variants, warnings: warningsOf(source.conversion) };
};
