// The images of a model's materials. Each is read, or made from others, once however many materials share it.
import type { Document, Texture } from '@gltf-transform/core';
import type { Message } from '../../contracts/message';
import type { ImageRole } from '../../contracts/names/stand-ins';
import { tileNames } from '../../contracts/udim';
import { decodedOnce, type Pixels } from '../images/pixels';
import { checkLimit } from '../limits';
import { countImage, pngOf, prepareImage, type WebImage } from './images/prepare-image';
import type { MapSlot, MapSpec } from './material-spec';
import { referencedName } from './references';
import type { Source } from './source';

export interface Loaded {
  spec: MapSpec;
  name: string;
  image: WebImage;
  pixels: Pixels;
}

const ROLES: Partial<Record<MapSlot, ImageRole>> = {
  colour: 'colour',
  emissive: 'colour',
  bump: 'normal',
};

type Prepare = () => Promise<WebImage | undefined>;

/** A reference with a placeholder for the tile becomes that of the first tile. */
function ofFirstTile(reference: string): string {
  const names = tileNames(reference);
  return names && !names.own ? names.of({ u: 0, v: 0 }) : reference;
}

export class MaterialImages {
  private readonly images = new Map<unknown, Promise<Prepare | undefined>>();
  private readonly textures = new Map<WebImage, Texture>();
  private readonly derived = new Map<string, Promise<WebImage>>();
  private readonly ids = new Map<WebImage | undefined, number>();

  constructor(
    private readonly source: Source,
    private readonly document: Document,
  ) {}

  /**
   * Opens a map's file and counts it towards the limits, by its header alone. The function that it returns decodes it.
   * `describe` stands in for the name of an embedded image that has none.
   */
  async find(
    spec: MapSpec,
    describe: () => Message,
    slot?: MapSlot,
  ): Promise<(() => Promise<Loaded | undefined>) | undefined> {
    const references = spec.references.map(ofFirstTile);
    const name = referencedName(references[0] ?? 'embedded image');
    const label = references.length ? name : describe;
    const read = async (): Promise<Prepare | undefined> => {
      let bytes = spec.embedded;
      for (const reference of references) bytes ??= await this.open(reference, spec, slot);
      if (!bytes) return void this.source.warnMissing(name);
      await countImage(this.source, label, bytes);
      let image: Promise<WebImage | undefined> | undefined;
      // The file is let go, since one that is converted may be hundreds of megabytes.
      return () => (image ??= prepareImage(this.source, label, bytes!).finally(() => (bytes = undefined)));
    };
    // A set of tiles need not have the first. Those that the mesh lies on are asked for later.
    if (!spec.embedded && references[0] !== spec.references[0] && !(await this.has({ ...spec, references })))
      return undefined;
    const key = references.join('\n') || spec.embedded;
    if (!this.images.has(key)) checkLimit(this.source.path, 'textures', this.images.set(key, read()).size);
    const prepare = await this.images.get(key);
    if (!prepare) return undefined;
    return async () => {
      const image = await prepare();
      return image && { spec, name, image, pixels: await decodedOnce(image.bytes) };
    };
  }

  async has({ references, from, packed }: MapSpec): Promise<boolean> {
    for (const reference of references)
      if ((await packed?.(reference)) ?? (await this.source.has(reference, from))) return true;
    return false;
  }

  /** `how` tells apart the images that are made from the same maps. */
  derive(how: string, from: (Loaded | undefined)[], make: () => Pixels | Promise<Pixels>): Promise<WebImage> {
    const key = [
      how,
      ...from.flatMap((map) => [
        this.ids.getOrInsert(map?.image, this.ids.size),
        map?.spec.channel,
        map?.spec.inverted,
      ]),
    ].join();
    if (!this.derived.has(key))
      checkLimit(this.source.path, 'textures', this.derived.set(key, Promise.try(make).then(pngOf)).size);
    return this.derived.get(key)!;
  }

  textureOf(image: WebImage, name: string): Texture {
    return this.textures.getOrInsertComputed(image, () =>
      this.document.createTexture(name).setImage(image.bytes).setMimeType(image.type),
    );
  }

  private async open(reference: string, { from, packed }: MapSpec, slot?: MapSlot): Promise<Uint8Array | undefined> {
    const use = slot && (ROLES[slot] ?? 'data');
    return (await packed?.(reference)) ?? (await this.source.open(reference, from, use))?.bytes;
  }
}
