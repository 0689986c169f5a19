// What the shipped slices give to the poster and the AR files, for settings by the specification's names.
import { IDENTITY } from '../../src/contracts/affine';
import { arBy, emptyDocument, posterBy, readSlice, writeSettings } from '../../src/core';
import { posterOptionsOf } from '../../src/pipeline/poster/options';
import { SHIPPED_SLICES } from '../../src/server/platform/plugins/shipped-models';

function readerOf(settings) {
  const document = writeSettings(emptyDocument(), SHIPPED_SLICES, 0, settings);
  return (slice) => readSlice(document, slice, 0);
}

export const arOptionsFor = (settings, slices = SHIPPED_SLICES) => arBy(slices, readerOf(settings));

export const posterOptionsFor = (settings, centre, slices = SHIPPED_SLICES) =>
  posterOptionsOf(posterBy(slices, readerOf(settings)), centre, IDENTITY);
