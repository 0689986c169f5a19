import { GLB_BUFFER, type GLTF } from '@gltf-transform/core';
import type { ImageRole } from '../../../contracts/names/stand-ins';
import { isGlb, unpackGlb } from '../../glb';
import { KNOWN_EXTENSIONS, readJson } from '../../io';
import { damagedFile, isSystemError, Refusal, truncatedFile } from '../../refusal';
import { importMessages, warningMessages } from '../messages';
import { modelText } from '../model-text';
import { referencedName } from '../references';
import { Y_UP, type ParsedModel, type Source } from '../source';
import { checkDescription, checkDraco, checkNesting, checkRanges } from './check';
import { checkParts } from './check-parts';
import { coerceTypes } from './coerce-types';
import { diagnose } from './diagnose';
import { renameMeshopt } from './khr-meshopt';
import { warnOfUnshown } from './unshown';

type Bytes = Uint8Array<ArrayBuffer>;

/** More than a real file has, and few enough to leave room for other warnings. */
const MAX_EXTENSION_WARNINGS = 20;

function parse({ path, name: file }: Source, bytes: Uint8Array): GLTF.IGLTF {
  // Some exporters pad the JSON chunk with zeros.
  const text = modelText(bytes).replaceAll('\0', '').trim();
  const notGltf = new Refusal(importMessages.notGltf({ file }));
  if (!text.startsWith('{')) throw notGltf;
  checkNesting(path, text);
  let json: Partial<GLTF.IGLTF>;
  try {
    json = JSON.parse(text) as GLTF.IGLTF;
  } catch (error) {
    const { message } = error as Error;
    const ended =
      /end of JSON|Unterminated/.test(message) || Number(/position (\d+)/.exec(message)?.[1]) >= text.length;
    throw ended ? truncatedFile(path) : new Refusal(importMessages.invalidJson({ file, cause: message }));
  }
  if (json.asset?.version === undefined) throw notGltf;
  return json as GLTF.IGLTF;
}

async function fetchUri(source: Source, uri: string, use?: ImageRole): Promise<Uint8Array | undefined> {
  if (/^data:/i.test(uri)) return Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');
  return (await source.open(uri, source.path, use))?.bytes;
}

/** What the images that are not colours are for, by their numbers. */
function imageRoles({ materials = [], textures = [] }: GLTF.IGLTF): Map<number | undefined, ImageRole> {
  const roles = new Map<number | undefined, ImageRole>();
  for (const { normalTexture, occlusionTexture, pbrMetallicRoughness } of materials) {
    for (const data of [occlusionTexture, pbrMetallicRoughness?.metallicRoughnessTexture])
      if (data) roles.set(textures[data.index]?.source, 'data');
    if (normalTexture) roles.set(textures[normalTexture.index]?.source, 'normal');
  }
  return roles;
}

async function loadBuffer(
  source: Source,
  { uri, byteLength }: GLTF.IBuffer,
  embedded: Uint8Array | undefined,
): Promise<Uint8Array | undefined> {
  if (!uri) return embedded;
  const bytes = await fetchUri(source, uri);
  const file = source.name;
  if (!bytes) throw new Refusal(importMessages.bufferMissing({ file, buffer: referencedName(uri) }));
  if (bytes.length >= (byteLength ?? 0)) return bytes;
  const values = { file, bytes: bytes.length, expected: byteLength };
  throw new Refusal(
    /^data:/i.test(uri)
      ? importMessages.embeddedCutShort(values)
      : importMessages.bufferCutShort({ ...values, buffer: referencedName(uri) }),
  );
}

/** Reads GLB and glTF by their content, whichever name the file has. */
export async function readGltf(source: Source, content = source.bytes): Promise<ParsedModel> {
  const { json: description, binary } = isGlb(content)
    ? unpackGlb(source.path, content)
    : { json: content, binary: undefined };
  const json = parse(source, description);
  renameMeshopt(json);
  checkDescription(source.path, json);
  coerceTypes(json);
  checkParts(source.path, json);
  const unknown = [...new Set(json.extensionsUsed)].filter((name) => !KNOWN_EXTENSIONS.has(name));
  for (const name of unknown.slice(0, MAX_EXTENSION_WARNINGS))
    source.warn(warningMessages.unknownExtension({ extension: String(name) }));

  const resources: Record<string, Bytes> = {};
  const buffers: (Uint8Array | undefined)[] = [];
  for (const [at, buffer] of (json.buffers ?? []).entries()) {
    const bytes = await loadBuffer(source, buffer, at === 0 ? binary : undefined);
    buffers.push(bytes);
    if (buffer.uri) buffer.uri = `buffer${at}`;
    if (bytes) resources[buffer.uri ?? GLB_BUFFER] = bytes as Bytes;
  }
  checkRanges(source.path, json, buffers);
  checkDraco(source.path, json, buffers);

  const roles = imageRoles(json);
  for (const [at, image] of (json.images ?? []).entries()) {
    if (image.uri === undefined) continue;
    const bytes = await fetchUri(source, image.uri, roles.get(at));
    if (!bytes) source.warnMissing(image.uri);
    if (!/^data:/i.test(image.uri)) image.name = referencedName(image.uri);
    image.uri = `image${at}`;
    resources[image.uri] = (bytes ?? new Uint8Array()) as Bytes;
  }
  json.asset.version = '2.0';
  try {
    const document = await readJson({ json, resources });
    warnOfUnshown(source, document);
    return { document, metresPerUnit: 1, upright: Y_UP };
  } catch (error) {
    const cause = isSystemError(error) ? undefined : diagnose(json, error);
    throw cause ? damagedFile(source.path, cause) : error;
  }
}
