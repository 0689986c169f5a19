// Files that the build computes, so that none is kept in the repository: the environments and the sample model.
import apartment from '@pmndrs/assets/hdri/apartment.exr.js';
import park from '@pmndrs/assets/hdri/park.exr.js';
import studio from '@pmndrs/assets/hdri/studio.exr.js';
import { BRIGHT_ENVIRONMENT, DEFAULT_ENVIRONMENT } from '../src/contracts/studio';
import { imageOf } from '../src/pipeline/images/pixels';
import { render } from '../src/pipeline/poster/render';
import { writeGlb } from '../src/pipeline/io';
import { encodeEnvironment } from '../src/pipeline/light/environment-file';
import { mirrorBall } from '../src/pipeline/light/mirror-ball';
import { readPanorama } from '../src/pipeline/light/read-panorama';
import { BRIGHT_STUDIO, studioPanorama } from '../src/pipeline/light/studio';
import { armchair } from '../src/pipeline/sample/armchair';

/** Poly Haven's CC0 panoramas, as data URIs, by Plinth's names for them. */
const PHOTOGRAPHED = { 'small-studio': studio, outdoor: park, indoor: apartment };

export async function generateAssets(): Promise<Record<string, Uint8Array>> {
  const sample = await armchair();
  // For the sign-in pages, on the colour of their side panel.
  const picture = await render(sample, { side: 1000, background: 'e4e8f4' });
  const assets: Record<string, Uint8Array> = {
    'sample.glb': await writeGlb(sample),
    'sample.webp': await imageOf(picture).removeAlpha().webp({ nearLossless: true, quality: 60 }).toBuffer(),
  };
  const photographs = Object.entries(PHOTOGRAPHED).map(
    ([name, uri]) => [name, readPanorama(name, Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64'))] as const,
  );
  for (const [name, panorama] of [[DEFAULT_ENVIRONMENT, studioPanorama(512)] as const, ...photographs]) {
    assets[`environments/${name}.env`] = encodeEnvironment(panorama);
    assets[`environments/${name}.webp`] = await mirrorBall(panorama);
  }
  assets[`environments/${BRIGHT_ENVIRONMENT}.env`] = encodeEnvironment(studioPanorama(512, BRIGHT_STUDIO));
  return assets;
}
