// glTF has one image for a map, so each UDIM tile gets a material of its own. One atlas would cost them their resolution.
import { Texture, type Document, type Material, type Primitive } from '@gltf-transform/core';
import { compactPrimitive, listTextureInfoByMaterial } from '@gltf-transform/functions';
import { MAX_TILES, tileNames, tileNumber, TILES_ACROSS, type Tile, type TileNames } from '../../../contracts/udim';
import { createIndices, floatsOf, indicesOf } from '../../geometry/primitives';
import { checkLimit } from '../../limits';
import { MaterialImages } from '../material-images';
import type { MapSpec } from '../material-spec';
import { originOf } from '../materials';
import { warningMessages } from '../messages';
import { referencedName } from '../references';
import type { Source } from '../source';
import { partsByMaterial, type Part } from './parts';

/** How far a corner may reach into the next tile, and the share of triangles that may reach further. */
const MARGIN = 0.01;
const STRAY = 0.02;

const tileAt = (index: number): Tile => ({ u: index % TILES_ACROSS, v: Math.floor(index / TILES_ACROSS) });
const indexOf = (tile: Tile): number => tileNumber(tile) - 1001;

/** For each part, the tile of each triangle. Undefined if the triangles cross tiles, as under a repeating texture. */
function tilesUnder(parts: Part[], uvSet: number): Uint8Array[] | undefined {
  let triangles = 0;
  let strays = 0;
  const tiles = parts.map(({ primitive }) => {
    const accessor = primitive.getAttribute(`TEXCOORD_${uvSet}`);
    const indices = indicesOf(primitive);
    const own = new Uint8Array(indices.length / 3);
    if (!accessor) return own;
    const uvs = floatsOf(accessor, 2);
    const squareOf = (first: number, axis: number): number => {
      const a = uvs[indices[first]! * 2 + axis]!;
      const b = uvs[indices[first + 1]! * 2 + axis]!;
      const c = uvs[indices[first + 2]! * 2 + axis]!;
      const square = Math.floor((a + b + c) / 3);
      return Math.min(a, b, c) >= square - MARGIN && Math.max(a, b, c) <= square + 1 + MARGIN ? square : NaN;
    };
    for (let at = 0; at < own.length; at++) {
      // glTF's v points down.
      const tile = { u: squareOf(at * 3, 0), v: -squareOf(at * 3, 1) };
      if (tile.u >= 0 && tile.u < TILES_ACROSS && tile.v >= 0 && indexOf(tile) < MAX_TILES) own[at] = indexOf(tile);
      else {
        own[at] = at && own[at - 1]!;
        strays++;
      }
    }
    triangles += own.length;
    return own;
  });
  return strays <= triangles * STRAY ? tiles : undefined;
}

const namesOf = ({ references }: MapSpec): TileNames[] => references.flatMap((reference) => tileNames(reference) ?? []);

/** A map that is not tiled, or is of this tile already, stays as it is. */
function onTile(map: MapSpec, tile: Tile): MapSpec {
  const names = namesOf(map);
  if (!names[0]) return map;
  const same = names[0].own && indexOf(names[0].own) === indexOf(tile);
  return {
    ...map,
    wrap: undefined,
    ...(!same && { references: names.map((each) => each.of(tile)), embedded: undefined }),
  };
}

const texturesOf = (material: Material): Texture[] =>
  [material, ...material.listExtensions()].flatMap((owner) =>
    owner
      .getGraph()
      .listChildren(owner)
      .flatMap((child) => (child instanceof Texture ? child : [])),
  );

/** A glTF's material has no description, and names its images in its textures. */
function mapsOf(material: Material): MapSpec[] {
  const spec = originOf(material)?.spec;
  if (spec) return Object.values(spec.maps ?? {}).filter(Boolean);
  const uvSet = listTextureInfoByMaterial(material)[0]?.getTexCoord();
  return texturesOf(material).map((texture) => ({ references: [texture.getName()], uvSet }));
}

async function materialOn(material: Material, tile: Tile, name: string, images: MaterialImages): Promise<Material> {
  const origin = originOf(material);
  if (origin) {
    const maps = Object.entries(origin.spec.maps ?? {}).map(([slot, map]) => [slot, map && onTile(map, tile)]);
    const singleSided = !material.getDoubleSided();
    return origin.factory.create({ ...origin.spec, name, singleSided, maps: Object.fromEntries(maps) });
  }
  const copy = material.clone().setName(name);
  const layers = copy.listExtensions().map((layer) => layer.clone());
  for (const layer of layers) copy.setExtension(layer.extensionName, layer);
  for (const texture of new Set(texturesOf(material))) {
    const map = onTile({ references: [texture.getName()] }, tile);
    if (map.references[0] === texture.getName()) continue;
    const load = await images.find(map, () => warningMessages.textureMissing({ file: name }));
    const loaded = await load?.();
    if (!loaded) continue;
    for (const owner of [copy, ...layers]) owner.swap(texture, images.textureOf(loaded.image, loaded.name));
  }
  return copy;
}

function split(document: Document, { mesh, primitive }: Part, tiles: Uint8Array, materials: Map<number, Material>) {
  const used = new Set(tiles);
  if (used.size < 2) return void primitive.setMaterial(materials.get(tiles[0]!)!);
  const indices = indicesOf(primitive);
  const vertices = primitive.getAttribute('POSITION')!.getCount();
  for (const tile of used) {
    const own = indices.filter((_, at) => tiles[Math.floor(at / 3)] === tile);
    const piece: Primitive = primitive.clone().setIndices(createIndices(document, own, vertices));
    for (const target of piece.listTargets()) piece.removeTarget(target).addTarget(target.clone());
    mesh.addPrimitive(compactPrimitive(piece).setMaterial(materials.get(tile)!));
  }
  mesh.removePrimitive(primitive);
}

export async function splitUdimTiles(source: Source, document: Document): Promise<void> {
  const images = new MaterialImages(source, document);
  for (const [material, parts] of partsByMaterial(document)) {
    const maps = mapsOf(material).filter((map) => namesOf(map).length);
    if (!maps[0]) continue;
    const { own } = namesOf(maps[0])[0]!;
    const name = referencedName(maps[0].references[0]!);
    const tiles = tilesUnder(parts, maps[0].uvSet ?? 0) ?? (own ? undefined : parts.map(() => Uint8Array.of(0)));
    const used = [...new Set(tiles?.flatMap((each) => [...new Set(each)]))].toSorted((a, b) => a - b);
    const others = used.filter((index) => !own || index !== indexOf(own)).map(tileAt);
    // A number such as 1004 is also an article's. Tools name the first tile, or one that the mesh lies on.
    if (!others.length || (own && indexOf(own) > 0 && !used.includes(indexOf(own)))) continue;
    const wanted = others.flatMap((tile) => maps.map((map) => onTile(map, tile)));
    let found = !own;
    for (const map of wanted) found ||= await images.has(map);
    if (!found) {
      // One image on several tiles is more likely a repeat, unless it is named as tools name a tile.
      if (/\.1001\.\w+$/.test(name)) for (const map of wanted) source.warnMissing(map.references[0]!);
      continue;
    }
    if (!source.follows('udimTiles', name)) continue;

    const materials = new Map<number, Material>();
    for (const index of used) {
      checkLimit(source.path, 'materials', document.getRoot().listMaterials().length + 1);
      const label = used.length > 1 ? `${material.getName()} ${tileNumber(tileAt(index))}`.trim() : material.getName();
      materials.set(index, await materialOn(material, tileAt(index), label, images));
    }
    parts.forEach((part, at) => split(document, part, tiles![at]!, materials));
  }
}
