import { Scene, variantOf, type Resolve } from '../../core';
import { API, type OpenState } from '../../services';
import type { Stage } from '../../stage';
import { loadSource } from './load-source';
import { runEffects } from './run-contributions';

export function pictureFromStart(stage: Stage, side: number): Promise<Blob> {
  const { orbit } = stage.view;
  stage.view.reset();
  // Without the start view's pan, which would cut the product.
  stage.view.jumpTo({ target: stage.view.sphere.center });
  const picture = stage.snapshot(side, side, { backdrop: '#ffffff' });
  stage.view.jumpTo(orbit);
  return picture;
}

/** Draws variants that are not on screen, on a temporary stage. */
export async function* offscreenPictures(
  { id, scene: { document, factsOf, slices }, sources }: OpenState & { is: 'open' },
  variants: readonly number[],
  side: number,
  get: Resolve,
): AsyncIterable<{ variant: number; picture: Blob }> {
  const { Stage } = await import('../../stage');
  const sourceOf = (variant: number): string | undefined => variantOf(document, variant).source;
  for (const source of new Set(variants.map(sourceOf))) {
    const own = variants.filter((variant) => sourceOf(variant) === source);
    const { model, fileUrl } = await loadSource(get(API), id, sources.get(source)!);
    const stage = Object.assign(new Stage(), { fileUrl });
    const scene = new Scene(document, factsOf, { variant: own[0], slices: () => slices });
    stage.show(model);
    const effects = runEffects(stage, scene, get);
    try {
      for (const variant of own) {
        scene.showVariant(variant);
        await effects.settled();
        if (variant === own[0]) await stage.start();
        yield { variant, picture: await pictureFromStart(stage, side) };
      }
    } finally {
      effects.dispose();
      stage.dispose();
    }
  }
}
