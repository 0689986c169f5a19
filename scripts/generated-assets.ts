// Files that the build computes, so that none is kept in the repository: the environments and the sample model.
import apartment from '@pmndrs/assets/hdri/apartment.exr.js';
import park from '@pmndrs/assets/hdri/park.exr.js';
import studio from '@pmndrs/assets/hdri/studio.exr.js';
import { FloatType } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { imageOf } from '../src/pipeline/images/pixels';
import { render } from '../src/pipeline/poster/render';
import { writeGlb } from '../src/pipeline/io';
import { encodeEnvironment } from '../src/pipeline/light/environment-file';
import { blurred, paint, type Panorama } from '../src/pipeline/light/panorama';
import { studioPanorama } from '../src/pipeline/light/studio';
import { armchair } from '../src/pipeline/sample/armchair';

/** Poly Haven's CC0 panoramas, as data URIs, by Plinth's names for them. */
const PHOTOGRAPHED = { 'small-studio': studio, outdoor: park, indoor: apartment };

/** Scaled to the brightness of the Plinth studio, so that changing the environment keeps the exposure. */
function photograph(uri: string): Panorama {
  const file = Uint8Array.from(Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64'));
  const { data: texels, width = 0 } = new EXRLoader().setDataType(FloatType).parse(file.buffer);
  const data = Float32Array.from({ length: (width * width * 3) / 2 }, (_, at) => {
    const [row, column] = [Math.floor(at / 3 / width), Math.floor(at / 3) % width];
    // The file's rows run bottom up, and its compression leaves some texels negative.
    return Math.max(0, texels![((width / 2 - 1 - row) * width + column) * 4 + (at % 3)]!);
  });
  const gain = meanLight(studioPanorama(64)) / meanLight({ data, width });
  return { data: data.map((value) => value * gain), width };
}

function meanLight(panorama: Panorama): number {
  const { data } = paint(8, blurred(panorama, 1));
  return data.reduce((sum, value) => sum + value) / data.length;
}

export async function generateAssets(): Promise<Record<string, Uint8Array>> {
  const sample = await armchair();
  // For the sign-in pages, on the colour of their side panel.
  const picture = await render(sample, { side: 1000, background: 'e4e8f4' });
  const assets: Record<string, Uint8Array> = {
    'sample.glb': await writeGlb(sample),
    'sample.webp': await imageOf(picture).removeAlpha().webp({ nearLossless: true, quality: 60 }).toBuffer(),
    'environments/plinth-studio.env': encodeEnvironment(studioPanorama(512)),
  };
  for (const [name, source] of Object.entries(PHOTOGRAPHED))
    assets[`environments/${name}.env`] = encodeEnvironment(photograph(source));
  return assets;
}
