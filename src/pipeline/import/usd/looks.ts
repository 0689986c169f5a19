// The glTF material of a mesh or a subset, and the primvars that it reads.
import type { Document, Material } from '@gltf-transform/core';
import { baseName } from '../../../contracts/files';
import type { Rgb } from '../../images/colour';
import type { MapSlot, MaterialSpec } from '../material-spec';
import { Materials } from '../materials';
import type { Source } from '../source';
import { boundMaterial } from './binding';
import type { Paint } from './geometry';
import type { Identities } from './identities';
import type { Layers } from './layers';
import { Maps } from './maps';
import { usdMessages } from './messages';
import type { Prim } from './prim';
import { lengthOf, primvarOf, uvsOf, type Primvar } from './primvars';
import { surfaceOf, type Surface } from './surface';
import { slice } from './track';

export interface Look {
  material: Material;
  paint: Paint;
}

/** A mesh with no material shows its display colour. */
const UNBOUND: Surface = {
  spec: { name: 'Default', roughness: 0.5, singleSided: true },
  textures: {},
  colours: 'displayColor',
  opacities: 'displayOpacity',
};

const varying = (primvar: Primvar | undefined): Primvar | undefined =>
  primvar && lengthOf(primvar) > 1 ? primvar : undefined;

const constantOf = (primvar: Primvar | undefined): number[] | undefined =>
  primvar && lengthOf(primvar) === 1 ? slice(primvar.values, primvar.indices?.[0] ?? 0, primvar.width) : undefined;

export class Looks {
  private readonly factory: Materials;
  private readonly maps: Maps;
  private readonly surfaces = new Map<string, Surface>();
  private readonly descriptions = new Map<Surface, string>();
  private readonly materials = new Map<string, Material>();

  constructor(
    private readonly source: Source,
    document: Document,
    private readonly layers: Layers,
    private readonly identities: Identities,
  ) {
    this.factory = new Materials(source, document);
    this.maps = new Maps(source);
  }

  /** `bound` is the mesh itself, or one of its subsets. */
  async lookOf(mesh: Prim, bound: Prim): Promise<Look> {
    const surface = this.surfaceOf(bound) ?? UNBOUND;
    const colours = surface.colours ? primvarOf(mesh, surface.colours) : undefined;
    const opacities = surface.opacities ? primvarOf(mesh, surface.opacities) : undefined;
    const uvNames = [...new Set(Object.values(surface.textures).flatMap((texture) => texture?.uvName ?? []))];
    const colour = constantOf(colours);
    const vertexColoured = Boolean(varying(colours));
    const opacity = constantOf(opacities)?.[0];
    const blends = varying(opacities) && Iterator.from(opacities!.values).some((value) => value < 1);

    const description = this.descriptions.getOrInsertComputed(surface, () => JSON.stringify(surface));
    const key = [this.identities.of(description), colour, vertexColoured, opacity, blends].join();
    if (!this.materials.has(key)) {
      const spec: MaterialSpec = { ...surface.spec, vertexColoured, maps: {} };
      if (surface === UNBOUND && colour) spec.name = mesh.name;
      if (colour) spec.colour = [colour[0], colour[1] ?? colour[0], colour[2] ?? colour[0]] as Rgb;
      spec.opacity = opacity ?? spec.opacity;
      for (const [slot, texture] of Object.entries(surface.textures))
        if (texture)
          spec.maps![slot as MapSlot] = {
            ...(await this.maps.mapOf(slot as MapSlot, texture)),
            uvSet: uvNames.indexOf(texture.uvName),
          };
      const material = await this.factory.create(spec);
      this.materials.set(key, blends ? material.setAlphaMode('BLEND') : material);
    }
    // Coordinates are kept without a texture too, since the editor may add one.
    const uvs = (uvNames.length ? uvNames : ['']).map((name) => uvsOf(mesh, name));
    return {
      material: this.materials.get(key)!,
      paint: { uvs, colours: varying(colours), opacities: blends ? opacities : undefined },
    };
  }

  private surfaceOf(bound: Prim): Surface | undefined {
    const path = boundMaterial(bound);
    if (!path) return undefined;
    const material = bound.find(path);
    if (!material) return void this.source.warn(usdMessages.materialMissing({ material: baseName(path) }));
    // Each instance has a copy of its materials, made of the same specs.
    const key = material.opinions.map(({ spec }) => this.identities.of(spec)).join();
    return this.surfaces.getOrInsertComputed(key, () => {
      const surface = surfaceOf(this.layers, material);
      const isApproximate = surface
        ? surface.isApproximate
        : material.opinions.some(({ spec }) => spec.children ?? spec.arcs);
      if (isApproximate) this.source.warn(usdMessages.approximateMaterial({ material: material.name }));
      // A material with no shader still tells its parts from the others.
      return surface ?? { ...UNBOUND, spec: { ...UNBOUND.spec, name: material.name } };
    });
  }
}
