import { baseName, extensionOf, modelsAmong, NO_MODEL } from '../../contracts/files';
import { factsOf } from '../../pipeline/audit/facts';
import { listedFiles, withZips } from '../../pipeline/import/file-set';
import { importModel } from '../../pipeline/import/import-model';
import { writeGlb } from '../../pipeline/io';
import { thumbnailOf } from '../../pipeline/poster/pictures';
import { renderPoster } from '../../pipeline/poster/poster';
import { Refusal } from '../../pipeline/refusal';
import type { Work } from '../jobs/job-kind';
import { keepDraft } from './drafts';
import { keys } from '../storage-keys';
import type { ImportPayload, ImportResult } from './import-job';

/** Twice the thumbnail's side. A release's poster is drawn when it is published. */
const PICTURE_SIDE = 600;

export const work: Work<ImportPayload, ImportResult> = async (
  { upload, options, ...model },
  { files, settings, progress },
) => {
  progress('reading', 0.1);
  const loose = listedFiles(
    new Map(upload.files.map(({ id, path }) => [path, () => files.read(keys.upload(model, id))])),
  );
  const zips = upload.files.map(({ path }) => path).filter((path) => extensionOf(path) === 'zip');
  const uploaded = await withZips(loose, zips, settings.PLINTH_MAX_FILE_BYTES);
  const [entry, ...others] = zips.includes(upload.entry)
    ? modelsAmong(await uploaded.list())
    : [{ path: upload.entry, spare: false }];
  if (!entry) throw new Refusal(upload.entry, `there is no model in it. ${NO_MODEL}.`);

  const { document, conversion } = await importModel(uploaded, entry.path, options);
  for (const { path } of others.filter(({ spare }) => !spare))
    conversion.warnings.push(`${baseName(path)} is another model. Upload it by itself.`);
  progress('poster', 0.6);
  const { jpeg, colours } = await renderPoster(document, { side: PICTURE_SIDE });
  const source = {
    file: await keepDraft(files, model, await writeGlb(document), 'glb'),
    thumbnail: await keepDraft(files, model, await thumbnailOf(jpeg), 'jpeg'),
    facts: factsOf(document),
    conversion,
    options,
  };
  return { source, colours, warnings: conversion.warnings };
};
