// Follows the instructions of `restyle` on a three.js material, as GLTFLoader would read the baked file.
import {
  ClampToEdgeWrapping,
  DoubleSide,
  FrontSide,
  MeshBasicMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
  type BufferGeometry,
  type Material,
  type Texture,
} from 'three';
import { SLOTS, type Slot, type Surface, type TextureMapping } from '../../contracts/material';
import type { Restyled } from './restyle';

const PROPERTIES = {
  baseColor: 'map',
  normal: 'normalMap',
  roughness: 'roughnessMap',
  metalness: 'metalnessMap',
  occlusion: 'aoMap',
  emissive: 'emissiveMap',
} as const;

function place(texture: Texture, { set, scale: [u, v], offset: [x, y], rotation }: TextureMapping): void {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  texture.channel = set;
  texture.matrixAutoUpdate = false;
  texture.matrix.set(u * cos, v * sin, x, -u * sin, v * cos, y, 0, 0, 1);
  for (const wrap of ['wrapS', 'wrapT'] as const) {
    if (texture[wrap] !== ClampToEdgeWrapping || String([u, v, x, y, rotation]) === '1,1,0,0,0') continue;
    Object.assign(texture, { [wrap]: RepeatWrapping, needsUpdate: true });
  }
}

function setSurface(material: MeshPhysicalMaterial, changes: Partial<Surface>, flipsNormals: boolean): void {
  const { color, emissive, sheenColor, sheen, alphaMode, alphaCutoff, doubleSided, normalScale, ...numbers } = changes;
  for (const [name, value] of Object.entries(numbers)) if (name in material) Object.assign(material, { [name]: value });
  if (color !== undefined) material.color.set(`#${color}`);
  if (emissive !== undefined) material.emissive.set(`#${emissive}`);
  if (doubleSided !== undefined) material.side = doubleSided ? DoubleSide : FrontSide;
  if (normalScale !== undefined) material.normalScale.set(normalScale, flipsNormals ? -normalScale : normalScale);
  if (alphaMode)
    Object.assign(material, {
      transparent: alphaMode === 'BLEND',
      depthWrite: alphaMode !== 'BLEND',
      alphaTest: alphaMode === 'MASK' ? alphaCutoff : 0,
    });
  if (sheen !== undefined && 'sheen' in material) {
    material.sheen = Math.sign(sheen);
    material.sheenColor.set(`#${sheenColor}`).multiplyScalar(sheen);
  }
}

/**
 * One edited material, shared by meshes with the same base material. Changing a number does not recompile its shader.
 */
export class EditedMaterial {
  private material?: Material;
  private readonly textures = new Map<Slot, { from: Texture; copy: Texture }>();

  constructor(
    private readonly base: Material,
    private readonly geometry: BufferGeometry,
  ) {}

  update({ fresh, unlit, changes, maps }: Restyled, files: ReadonlyMap<string, Texture>): Material {
    const base = this.base as MeshPhysicalMaterial;
    const { attributes } = this.geometry;
    const layered = Boolean(
      changes.sheen || changes.clearcoat || changes.transmission || (!fresh && base.isMeshPhysicalMaterial),
    );
    const Kind = unlit ? MeshBasicMaterial : layered ? MeshPhysicalMaterial : MeshStandardMaterial;
    if (this.material?.constructor !== Kind) {
      this.material?.dispose();
      this.material = new Kind();
    }
    const material = this.material as MeshPhysicalMaterial;
    if (!fresh && base.constructor === Kind) material.copy(base);
    else this.startAs(material, new Kind(), fresh);
    if (!unlit) material.flatShading = !attributes.normal;
    setSurface(material, changes, !attributes.tangent);

    for (const slot of SLOTS.filter((each) => PROPERTIES[each] in material)) {
      const map = maps[slot];
      const from = map && (map.file ? files.get(map.file) : base[PROPERTIES[slot]]);
      material[PROPERTIES[slot]] = this.copyOf(slot, from);
      if (from) place(material[PROPERTIES[slot]]!, map.mapping);
    }
    material.needsUpdate = true;
    return material;
  }

  dispose(): void {
    this.material?.dispose();
    for (const { copy } of this.textures.values()) copy.dispose();
  }

  /** For a material of another class than the source's, or one with a finish. */
  private startAs(material: MeshPhysicalMaterial, blank: Material, fresh: boolean): void {
    const base = this.base as MeshStandardMaterial;
    material.copy(blank as MeshPhysicalMaterial);
    const { defines } = material;
    if (!fresh && base.isMeshStandardMaterial) MeshStandardMaterial.prototype.copy.call(material, base);
    else if (!fresh) {
      const { opacity, transparent, depthWrite, alphaTest, side } = base;
      Object.assign(material, { opacity, transparent, depthWrite, alphaTest, side }).color.copy(base.color);
    }
    Object.assign(material, { defines, vertexColors: base.vertexColors, aoMapIntensity: base.aoMapIntensity ?? 1 });
  }

  /** A cloned texture shares its pixels, but has its own transform for each material. */
  private copyOf(slot: Slot, from: Texture | null | undefined): Texture | null {
    const held = this.textures.get(slot);
    if (held && held.from === from) return held.copy;
    held?.copy.dispose();
    this.textures.delete(slot);
    if (!from) return null;
    const copy = Object.assign(from.clone(), {
      colorSpace: slot === 'baseColor' || slot === 'emissive' ? SRGBColorSpace : NoColorSpace,
    });
    this.textures.set(slot, { from, copy });
    return copy;
  }
}
