import { PropertyType, type Document } from '@gltf-transform/core';
import type { Packet } from '@gltf-transform/extensions';

const XMP = 'KHR_xmp_json_ld';
const { ANIMATION, MATERIAL, MESH, NODE, PRIMITIVE_TARGET } = PropertyType;
/** Viewers show these names, or find things by them. */
const NAMED: string[] = [ANIMATION, MATERIAL, MESH, NODE, PRIMITIVE_TARGET, 'Variant'];

function rightsIn(packet: Packet | null): string | undefined {
  const rights = packet?.getProperty('dc:rights');
  return typeof rights === 'string'
    ? rights
    : /"@value":("(?:[^"\\]|\\.)*")/.exec(JSON.stringify(rights ?? ''))?.[1]?.slice(1, -1);
}

export function copyrightOf(document: Document): string | undefined {
  const root = document.getRoot();
  return root.getAsset().copyright ?? rightsIn(root.getExtension<Packet>(XMP));
}

/** Drops what an author's program left in the file, such as a supplier, a cost or a path on a disk. The copyright stays. */
export function dropPrivateData(document: Document): void {
  const root = document.getRoot();
  const asset = root.getAsset();
  const copyright = copyrightOf(document);
  for (const field of Object.keys(asset)) if (field !== 'version') Reflect.deleteProperty(asset, field);
  if (copyright) asset.copyright = copyright;

  for (const extension of root.listExtensionsUsed()) if (extension.extensionName === XMP) extension.dispose();
  for (const property of new Set([
    root,
    ...document
      .getGraph()
      .listEdges()
      .map((edge) => edge.getChild()),
  ])) {
    property.setExtras({});
    if (!NAMED.includes(property.propertyType)) property.setName('');
  }
}
