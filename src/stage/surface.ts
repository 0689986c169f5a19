import { WebGLRenderer } from 'three';

/** A stage's render target. */
export interface Surface {
  readonly renderer: WebGLRenderer;
  /** Shows the picture, and takes the pointer and the keys. */
  readonly canvas: HTMLCanvasElement;
  /** Shows what `render` draws, at this size in pixels. It may call `render` again later. */
  paint(width: number, height: number, render: () => void): void;
  dispose(): void;
}

export const FILL = 'position:absolute;inset:0;width:100%;height:100%';

export const createRenderer = (): WebGLRenderer => new WebGLRenderer({ antialias: true, alpha: true });

export function fitRenderer(renderer: WebGLRenderer, width: number, height: number): void {
  const canvas = renderer.domElement;
  if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
  renderer.setViewport(0, 0, width, height);
}

/** A WebGL context for one stage alone. */
export function ownSurface(): Surface {
  const renderer = createRenderer();
  return {
    renderer,
    canvas: renderer.domElement,
    paint(width, height, render) {
      fitRenderer(renderer, width, height);
      render();
    },
    dispose() {
      renderer.dispose();
      renderer.forceContextLoss();
    },
  };
}
