// glTF-Transform passes values on whatever their type, and from there they would reach the editor.
import type { GLTF } from '@gltf-transform/core';

type Fields = Record<string, unknown>;

const NUMERIC = /Factor$|^(alphaCutoff|scale|offset|rotation|strength|texCoord|ior|emissiveStrength)$/;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

function dropInvalidNumbers(fields: Fields): void {
  for (const [name, value] of Object.entries(fields)) {
    if (NUMERIC.test(name)) {
      if (!(Array.isArray(value) && value.length > 1 ? value : [value]).every(Number.isFinite)) delete fields[name];
    } else if (isObject(value) && name !== 'extras') dropInvalidNumbers(value);
  }
}

/** A name that is a number becomes text. Any other value of the wrong type is replaced by its default. */
export function coerceTypes(json: GLTF.IGLTF): void {
  const variants = (json.extensions?.KHR_materials_variants as Fields | undefined)?.variants;
  for (const list of [...Object.values(json), variants].filter(Array.isArray)) {
    for (const item of list.filter(isObject))
      if (typeof item.name !== 'string') item.name = typeof item.name === 'number' ? String(item.name) : '';
  }
  for (const material of (json.materials ?? []).filter(isObject)) dropInvalidNumbers(material as Fields);
}
