// The parts of a material's description that glTF keeps in extensions.
import { TextureInfo, type Document, type ExtensionProperty, type Material } from '@gltf-transform/core';
import {
  KHRMaterialsClearcoat,
  KHRMaterialsIOR,
  KHRMaterialsSheen,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { clamp, type Rgb } from '../images/colour';
import type { MapSpec, MaterialSpec } from './material-spec';

const DEFAULT_IOR = 1.5;
const WRAP_MODES = {
  repeat: TextureInfo.WrapMode.REPEAT!,
  clamp: TextureInfo.WrapMode.CLAMP_TO_EDGE!,
  mirror: TextureInfo.WrapMode.MIRRORED_REPEAT!,
};

export function addLayers(document: Document, material: Material, spec: MaterialSpec): void {
  const { transmission = 0, ior = DEFAULT_IOR, clearcoat = 0, sheen } = spec;
  const add = (layer: ExtensionProperty): void => void material.setExtension(layer.extensionName, layer);
  if (spec.unlit) return add(document.createExtension(KHRMaterialsUnlit).createUnlit());
  if (transmission > 0)
    add(
      document
        .createExtension(KHRMaterialsTransmission)
        .createTransmission()
        .setTransmissionFactor(clamp(transmission)),
    );
  if (ior >= 1 && Math.abs(ior - DEFAULT_IOR) > 0.06)
    add(document.createExtension(KHRMaterialsIOR).createIOR().setIOR(Math.min(ior, 4)));
  if (clearcoat > 0)
    add(
      document
        .createExtension(KHRMaterialsClearcoat)
        .createClearcoat()
        .setClearcoatFactor(clamp(clearcoat))
        .setClearcoatRoughnessFactor(clamp(spec.clearcoatRoughness || 0)),
    );
  if (sheen?.some((value) => value > 0))
    add(
      document
        .createExtension(KHRMaterialsSheen)
        .createSheen()
        .setSheenColorFactor(sheen.map((value) => clamp(value || 0)) as Rgb)
        .setSheenRoughnessFactor(clamp(spec.sheenRoughness ?? 0.5)),
    );
}

export function placeTexture(document: Document, info: TextureInfo, { uvSet = 0, placement, wrap }: MapSpec): void {
  info.setTexCoord(uvSet);
  if (wrap) info.setWrapS(WRAP_MODES[wrap[0]]).setWrapT(WRAP_MODES[wrap[1]]);

  const {
    offset: [moveU = 0, moveV = 0],
    scale: [scaleU = 1, scaleV = 1],
    rotation,
  } = placement ?? { offset: [], scale: [], rotation: 0 };
  if (!moveU && !moveV && !rotation && scaleU === 1 && scaleV === 1) return;
  // glTF's v points down, so its origin is the other corner.
  const transform = document
    .createExtension(KHRTextureTransform)
    .createTransform()
    .setScale([scaleU, scaleV])
    .setRotation(rotation);
  info.setExtension(
    'KHR_texture_transform',
    transform.setOffset([moveU - Math.sin(rotation) * scaleV, 1 - moveV - Math.cos(rotation) * scaleV]),
  );
}
