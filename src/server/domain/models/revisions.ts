// Changes that plugins made to a source's 3D data. They are made again whenever its upload is converted again.
import type { Document } from '@gltf-transform/core';
import { makeEditable } from '../../../pipeline/import/make-editable';
import type { Revision } from './records';

type Revise = (document: Document, change: unknown) => Promise<void>;

/** Also those of the plugins that are off: what they stored still holds. */
const REVISERS = import.meta.glob<Revise>('../../../plugins/*/pipeline/revise.ts', { import: 'default' });

export async function applyRevisions(document: Document, revisions: readonly Revision[]): Promise<void> {
  // They were first made to a stored source, which has materials and UVs everywhere.
  makeEditable(document);
  for (const { plugin, change } of revisions) {
    const revise = await REVISERS[`../../../plugins/${plugin}/pipeline/revise.ts`]?.();
    await revise?.(document, change);
  }
}
