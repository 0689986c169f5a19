import type { Document } from '@gltf-transform/core';
import type { Colour } from '../../../contracts/conversion';
import { factsOf } from '../../../pipeline/audit/facts';
import { editorCopyOf } from '../../../pipeline/export/editor-copy';
import { glbPiecesOf } from '../../../pipeline/glb-pieces';
import { makeEditable } from '../../../pipeline/import/make-editable';
import { thumbnailOf } from '../../../pipeline/poster/pictures';
import { renderPoster } from '../../../pipeline/poster/poster';
import type { FileStore } from '../../platform/files/file-store';
import type { ModelRef } from '../../platform/storage-keys';
import { keepDraft } from './drafts';
import type { Source } from './records';

/** Twice the thumbnail's side. A release's poster is drawn when it is published. */
export const PICTURE_SIDE = 600;

/** Stores a model's files among its drafts, with no picture. It gives the document what the editor needs. */
export async function storeModel(
  files: FileStore,
  model: ModelRef,
  document: Document,
): Promise<Pick<Source, 'file' | 'editorFile' | 'facts'>> {
  makeEditable(document);
  const keep = async (kept: Document): Promise<string> => keepDraft(files, model, await glbPiecesOf(kept), 'glb');
  const light = await editorCopyOf(document);
  return { file: await keep(document), editorFile: light && (await keep(light)), facts: factsOf(document) };
}

/** Stores a model with its picture, and describes it. The document is changed, and of no use afterwards. */
export async function storeSource(
  files: FileStore,
  model: ModelRef,
  document: Document,
  { conversion, options, revisions }: Pick<Source, 'conversion' | 'options' | 'revisions'>,
): Promise<{ source: Source; colours: Colour[] }> {
  const stored = await storeModel(files, model, document);
  const { jpeg, colours } = await renderPoster(document, { side: PICTURE_SIDE });
  const thumbnail = await keepDraft(files, model, await thumbnailOf(jpeg), 'jpeg');
  return { source: { ...stored, thumbnail, conversion, options, revisions }, colours };
}
