import {
  Color,
  DoubleSide,
  LinearMipmapLinearFilter,
  Mesh,
  MeshDepthMaterial,
  OrthographicCamera,
  PlaneGeometry,
  ShaderMaterial,
  Vector2,
  Vector3,
  WebGLRenderTarget,
  type Material,
  type MeshStandardMaterial,
  type Texture,
} from 'three';
import { meshesOf } from './model';
import type { Stage } from './stage';

const MAP_SIDE = 1024;
const BLUR_SIDE = 512;
/** The shadow's square, in widths of the product. */
const SPREAD = 1.8;
/** The blur's step at full softness, as a share of the square. */
const WIDEST_STEP = 0.017;

const VERTEX = `
  varying vec2 place;
  void main() {
    place = uv;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// Red is the wide shade of the whole product. Green is the tight one where it touches, and is blurred less.
const BLUR = `
  uniform sampler2D map;
  uniform vec2 stride;
  varying vec2 place;
  float blurred(vec2 by, int channel) {
    float level = log2(max(1.0, length(by) * float(textureSize(map, 0).x)));
    float sum = 0.0;
    for (float tap = -6.0; tap <= 6.0; tap++) sum += exp(-tap * tap / 9.0) * textureLod(map, place + by * tap, level)[channel];
    return sum / 5.31;
  }
  void main() {
    gl_FragColor = vec4(blurred(stride, 0), blurred(stride * 0.25, 1), 0.0, 1.0);
  }`;

const FLOOR = `
  uniform sampler2D map;
  uniform float opacity;
  varying vec2 place;
  void main() {
    vec2 shade = texture2D(map, vec2(place.x, 1.0 - place.y)).rg;
    gl_FragColor = vec4(0.0, 0.0, 0.0, min(1.0, opacity * (shade.r + 0.8 * shade.g)));
  }`;

/** Draws how near each surface is to the floor, and keeps a cut-out's holes. */
function nearnessMaterial(source: Material): MeshDepthMaterial {
  const alphaTest = source.alphaTest || (source.transparent ? 0.3 : 0);
  const material = new MeshDepthMaterial({
    side: DoubleSide,
    alphaTest,
    map: alphaTest ? ((source as MeshStandardMaterial).map ?? null) : null,
  });
  material.onBeforeCompile = (shader) => {
    const fade =
      'vec2 near = max(1.0 - gl_FragCoord.z * vec2(1.0, 10.0), 0.0); gl_FragColor = vec4(near * near, 0.0, 1.0);';
    shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, `${fade} }`);
  };
  return material;
}

const target = (side: number, depthBuffer: boolean): WebGLRenderTarget =>
  new WebGLRenderTarget(side, side, { depthBuffer, generateMipmaps: true, minFilter: LinearMipmapLinearFilter });

/** A soft shadow on the floor: the product seen from below, blurred. It is redrawn only when its cause changes. */
export class ContactShadow {
  private readonly fromBelow = new OrthographicCamera();
  private readonly flat = new OrthographicCamera(-0.5, 0.5, 0.5, -0.5, -1, 1);
  private readonly targets = [target(MAP_SIDE, true), target(BLUR_SIDE, false), target(BLUR_SIDE, false)] as const;
  private readonly square = new PlaneGeometry();
  private readonly blurUniforms = { map: { value: null as Texture | null }, stride: { value: new Vector2() } };
  private readonly floorUniforms = { map: { value: this.targets[2].texture }, opacity: { value: 0 } };
  private readonly blur = new Mesh(
    this.square,
    new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: BLUR, uniforms: this.blurUniforms }),
  );
  private readonly floor = new Mesh(
    this.square,
    new ShaderMaterial({
      vertexShader: VERTEX,
      fragmentShader: FLOOR,
      uniforms: this.floorUniforms,
      transparent: true,
      depthWrite: false,
    }),
  );
  private readonly nearness = new Map<Material, MeshDepthMaterial>();
  private softness = 1;
  private stale: 'shape' | 'softness' | undefined = 'shape';

  constructor(private readonly stage: Stage) {
    this.floor.rotation.x = -Math.PI / 2;
    this.floor.renderOrder = -1;
    this.fromBelow.rotation.x = Math.PI / 2;
    stage.scene.add(this.floor);
    stage.addEventListener('shape', this.onShape);
    stage.addEventListener('frame', this.onFrame);
  }

  set(softness: number, opacity: number): void {
    if (softness !== this.softness) this.stale ??= 'softness';
    this.softness = softness;
    this.floorUniforms.opacity.value = opacity;
    this.floor.visible = opacity > 0;
  }

  dispose(): void {
    this.stage.removeEventListener('shape', this.onShape);
    this.stage.removeEventListener('frame', this.onFrame);
    this.floor.removeFromParent();
    for (const part of [
      ...this.targets,
      ...this.nearness.values(),
      this.square,
      this.blur.material,
      this.floor.material,
    ])
      part.dispose();
  }

  private readonly onShape = (): void => {
    this.stale = 'shape';
  };

  private readonly onFrame = (): void => {
    if (!this.stale || !this.floor.visible) return;
    const { renderer } = this.stage;
    const [colour, alpha] = [renderer.getClearColor(new Color()), renderer.getClearAlpha()];
    renderer.setClearColor(0x000000, 1);
    if (this.stale === 'shape') this.drawFromBelow();
    const step = 0.0008 + this.softness * WIDEST_STEP;
    for (const pass of [0, 1] as const) {
      this.blurUniforms.map.value = this.targets[pass].texture;
      this.blurUniforms.stride.value.set(pass ? 0 : step, pass ? step : 0);
      renderer.setRenderTarget(this.targets[pass ? 2 : 1]);
      renderer.render(this.blur, this.flat);
    }
    renderer.setRenderTarget(null);
    renderer.setClearColor(colour, alpha);
    this.stale = undefined;
  };

  private drawFromBelow(): void {
    const { renderer, product, bounds } = this.stage;
    const size = bounds.getSize(new Vector3());
    const half = (Math.max(size.x, size.z) * SPREAD) / 2;
    // A hair below the product, so that neither the camera nor the floor cuts a face that lies flat on it.
    bounds.getCenter(this.floor.position).setY(bounds.min.y - half / 500);
    this.floor.scale.setScalar(half * 2);
    this.fromBelow.position.copy(this.floor.position);
    Object.assign(this.fromBelow, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      near: 0,
      far: Math.max(size.y, half / 3),
    }).updateProjectionMatrix();

    const own = meshesOf(product).map((mesh) => [mesh, mesh.material as Material] as const);
    for (const [mesh, material] of own)
      mesh.material =
        this.nearness.get(material) ?? this.nearness.set(material, nearnessMaterial(material)).get(material)!;
    renderer.setRenderTarget(this.targets[0]);
    renderer.render(product, this.fromBelow);
    for (const [mesh, material] of own) mesh.material = material;
  }
}
