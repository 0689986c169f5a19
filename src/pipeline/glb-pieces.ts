// A GLB of hundreds of megabytes, written and read without copying its arrays and images. glTF-Transform's own writer
// holds four copies of them at once.
import {
  Accessor,
  BufferUtils,
  ComponentTypeToTypedArray,
  Extension,
  GLB_BUFFER,
  PropertyType,
  WebIO,
  WriterContext,
  type Document,
  type GLTF,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { glbHead, paddedTo, unpackGlb } from './glb';
import { readJson, writeJson } from './io';

const NAME = 'PLINTH_arrays_apart';
/** Smaller pieces are joined, since each is a write of its own. */
const CHUNK_BYTES = 1_000_000;

/** A vertex attribute must be padded to four bytes, so such a one cannot be stored as it is. */
const isTight = (accessor: Accessor): boolean =>
  !accessor.getSparse() && (accessor.getElementSize() * accessor.getComponentSize()) % 4 === 0;

/** Has the writer describe the accessors, and leave their bytes to us. It is never in a file. */
class ArraysApart extends Extension {
  static override readonly EXTENSION_NAME = NAME;
  override readonly extensionName = NAME;
  override readonly prewriteTypes = [PropertyType.ACCESSOR];
  readonly apart: { description: GLTF.IAccessor; bytes: Uint8Array; target?: number }[] = [];

  override prewrite(context: WriterContext): this {
    const { ELEMENT_ARRAY_BUFFER } = WriterContext.BufferViewUsage;
    for (const accessor of this.document.getRoot().listAccessors()) {
      const usage = context.getAccessorUsage(accessor);
      if (usage !== ELEMENT_ARRAY_BUFFER && !isTight(accessor)) continue;
      const description = context.createAccessorDef(accessor);
      context.accessorIndexMap.set(accessor, context.jsonDoc.json.accessors!.push(description) - 1);
      const bytes = BufferUtils.toView(accessor.getArray()!);
      this.apart.push({ description, bytes, target: WriterContext.USAGE_TO_TARGET[usage] });
    }
    return this;
  }

  override read(): this {
    return this;
  }

  override write({ jsonDoc: { json } }: WriterContext): this {
    json.extensionsUsed = json.extensionsUsed!.filter((name) => name !== NAME);
    return this;
  }
}

const writer = new WebIO().registerExtensions([...ALL_EXTENSIONS, ArraysApart]);

function* joinSmall(pieces: Uint8Array[]): Generator<Uint8Array> {
  let waiting: Uint8Array[] = [];
  let bytes = 0;
  for (const [at, piece] of pieces.entries()) {
    waiting.push(piece);
    bytes += piece.length;
    if (bytes + (pieces[at + 1]?.length ?? Infinity) <= CHUNK_BYTES) continue;
    if (bytes) yield waiting.length > 1 ? Buffer.concat(waiting) : piece;
    waiting = [];
    bytes = 0;
  }
}

/** An uncompressed model's GLB, as the pieces to write in turn. They can be walked more than once. */
export async function glbPiecesOf(document: Document): Promise<Iterable<Uint8Array>> {
  const extension = document.createExtension(ArraysApart);
  const { json, resources } = await writeJson(document, writer).finally(() => extension.dispose());
  const views = (json.bufferViews ??= []);
  const pieces: Uint8Array[] = [];
  let length = 0;
  function append(bytes: Uint8Array): number {
    const byteOffset = length;
    length += paddedTo(bytes.length, 4);
    pieces.push(bytes, new Uint8Array(length - byteOffset - bytes.length));
    return byteOffset;
  }
  const viewOf = (bytes: Uint8Array, target?: number): number =>
    views.push({ buffer: 0, byteOffset: append(bytes), byteLength: bytes.length, target }) - 1;

  append(resources[json.buffers?.[0]?.uri ?? ''] ?? new Uint8Array());
  for (const { description, bytes, target } of extension.apart) description.bufferView = viewOf(bytes, target);
  for (const [at, texture] of document.getRoot().listTextures().entries())
    json.images![at] = { ...json.images![at], uri: undefined, bufferView: viewOf(texture.getImage()!) };
  const all = [glbHead({ ...json, buffers: [{ byteLength: length }] }, length), ...pieces];
  return { [Symbol.iterator]: () => joinSmall(all) };
}

/** Reads a GLB that Plinth wrote. The model's arrays and images are views of `glb`, which belongs to it from now on. */
export async function readInPlace(glb: Uint8Array): Promise<Document> {
  const { json: text, binary = new Uint8Array() } = unpackGlb('', glb);
  const json = JSON.parse(new TextDecoder().decode(text)) as GLTF.IGLTF;
  const buffer = binary.buffer as ArrayBuffer;
  const arrays = (json.accessors ?? []).map((description) => {
    const view = json.bufferViews?.[description.bufferView ?? -1];
    if (!view || view.byteStride || view.extensions || description.sparse) return undefined;
    const Values = ComponentTypeToTypedArray[description.componentType]!;
    const start = binary.byteOffset + (view.byteOffset ?? 0) + (description.byteOffset ?? 0);
    if (start % Values.BYTES_PER_ELEMENT) return undefined;
    const array = new Values(buffer, start, description.count * Accessor.getElementSize(description.type));
    description.count = 0;
    return array;
  });
  // A Buffer's slices are views, so the reader copies no image.
  const resources = { [GLB_BUFFER]: Buffer.from(buffer, binary.byteOffset, binary.length) };
  const document = await readJson({ json, resources });
  for (const [at, accessor] of document.getRoot().listAccessors().entries())
    if (arrays[at]) accessor.setArray(arrays[at]);
  return document;
}
