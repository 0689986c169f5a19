import {
  Box3,
  Color,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  WebGLRenderTarget,
} from 'three';
import type { Stage } from '../../stage';
import { piecesOf } from '../../stage/parts';
import type { Selected } from './api';

const LAYER = 7;
const WIDTH_PIXELS = 2;

const VERTEX = 'varying vec2 place; void main() { place = uv; gl_Position = vec4(position.xy * 2.0, 0.0, 1.0); }';
const EDGE = `
  uniform sampler2D mask;
  uniform vec2 reach;
  varying vec2 place;
  void main() {
    float near = 0.0;
    for (float turn = 0.0; turn < 6.28; turn += 0.785) near += texture2D(mask, place + reach * vec2(cos(turn), sin(turn))).r;
    gl_FragColor = vec4(0.1, 0.6, 1.0, min(1.0, near / 2.0) * (1.0 - texture2D(mask, place).r));
  }`;

/** A line around the selection. It lies outside the surface, so that the material is seen as it is. */
export class Outline {
  private meshes: Mesh[] = [];
  private readonly mask = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  private readonly white = new MeshBasicMaterial({ side: DoubleSide, toneMapped: false });
  private readonly reach = new Vector2();
  private readonly edge = new Mesh(
    new PlaneGeometry(),
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: EDGE,
      uniforms: { mask: { value: this.mask.texture }, reach: { value: this.reach } },
      transparent: true,
      depthTest: false,
      depthWrite: false,
    }),
  );

  constructor(private readonly stage: Stage) {
    stage.helpers.add(Object.assign(this.edge, { visible: false, frustumCulled: false, renderOrder: 10 }));
    stage.addEventListener('frame', this.drawMask);
  }

  set(selection: readonly Selected[]): void {
    const pieces = piecesOf(this.stage.model!);
    for (const mesh of this.meshes) mesh.layers.disable(LAYER);
    this.meshes = selection.flatMap(({ part, primitive }) =>
      (pieces.get(part) ?? []).flatMap(({ mesh }, at) => ((primitive ?? at) === at ? mesh : [])),
    );
    for (const mesh of this.meshes) mesh.layers.enable(LAYER);
    this.edge.visible = this.meshes.length > 0;
    this.stage.invalidate();
  }

  bounds(): Box3 | undefined {
    const box = this.meshes.reduce((whole, mesh) => whole.expandByObject(mesh, true), new Box3());
    return box.isEmpty() ? undefined : box;
  }

  dispose(): void {
    this.stage.removeEventListener('frame', this.drawMask);
    this.edge.removeFromParent();
    for (const owned of [this.mask, this.white, this.edge.geometry, this.edge.material]) owned.dispose();
  }

  private readonly drawMask = (): void => {
    const {
      renderer,
      scene,
      canvas,
      helpers,
      view: { camera },
    } = this.stage;
    if (!this.edge.visible || !helpers.visible) return;
    const colour = renderer.getClearColor(new Color());
    const alpha = renderer.getClearAlpha();
    const layers = camera.layers.mask;
    this.mask.setSize(canvas.width, canvas.height);
    this.reach.set(WIDTH_PIXELS / canvas.clientWidth, WIDTH_PIXELS / canvas.clientHeight);
    camera.layers.set(LAYER);
    scene.overrideMaterial = this.white;
    renderer.setClearColor(0x000000, 1);
    renderer.setRenderTarget(this.mask);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    renderer.setClearColor(colour, alpha);
    scene.overrideMaterial = null;
    camera.layers.mask = layers;
  };
}
