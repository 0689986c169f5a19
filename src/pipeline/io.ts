import { Document, Logger, WebIO, type JSONDocument } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { MeshoptEncoder } from 'meshoptimizer/encoder';

const silent = new Logger(Logger.Verbosity.SILENT);

// Only ever given bytes, never an address, so it fetches nothing.
const io = new WebIO()
  .setLogger(silent)
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'meshopt.decoder': MeshoptDecoder, 'meshopt.encoder': MeshoptEncoder });

export const KNOWN_EXTENSIONS = new Set(ALL_EXTENSIONS.map((extension) => extension.EXTENSION_NAME));

export function createDocument(): Document {
  const document = new Document().setLogger(silent);
  document.createBuffer();
  document.getRoot().setDefaultScene(document.createScene());
  return document;
}

export async function readJson(source: JSONDocument): Promise<Document> {
  await MeshoptDecoder.ready;
  if (source.json.extensionsUsed?.includes('KHR_draco_mesh_compression')) {
    const { default: draco } = await import('draco3dgltf');
    io.registerDependencies({ 'draco3d.decoder': await draco.createDecoderModule() });
  }
  return io.readJSON(source);
}

export async function readGlb(bytes: Uint8Array): Promise<Document> {
  return readJson(await io.binaryToJSON(bytes));
}

async function readyToWrite(document: Document): Promise<Document> {
  await MeshoptEncoder.ready;
  document.getRoot().getAsset().generator = 'Plinth';
  return document;
}

export async function writeGlb(document: Document): Promise<Uint8Array> {
  return io.writeBinary(await readyToWrite(document));
}

export async function writeJson(document: Document, writer = io): Promise<JSONDocument> {
  return writer.setLogger(silent).writeJSON(await readyToWrite(document));
}
