// Which uploaded files a document or a command needs. A field declares one by being an `assetSchema`.
import { z } from 'zod';
import type { SceneDocument } from '../contracts/document';
import { isAssetSchema } from '../contracts/model';
import { restoreSlice, versionOf, type Slice } from './slice';

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The files in a value, at the places that its schema declares. */
export function declaredFiles(schema: z.core.$ZodType, value: unknown): string[] {
  if (isAssetSchema(schema)) return z.safeParse(schema, value).success ? [value as string] : [];
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault)
    return declaredFiles(schema.unwrap(), value);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => declaredFiles(option, value));
  if (!isObject(value)) return [];
  if (schema instanceof z.ZodObject)
    return Object.entries(schema.shape).flatMap(([name, field]) => declaredFiles(field as z.ZodType, value[name]));
  if (schema instanceof z.ZodTuple) return schema.def.items.flatMap((item, at) => declaredFiles(item, value[at]));
  const item = schema instanceof z.ZodArray ? schema.element : schema instanceof z.ZodRecord && schema.valueType;
  return item ? Object.values(value).flatMap((each) => declaredFiles(item, each)) : [];
}

/**
 * Every text in a value that could be a stored file's name. It is for data that declares nothing, such as that of an
 * outside plugin or of one that was removed, where keeping too much is better than losing a file.
 */
export function possibleFiles(value: unknown): string[] {
  return JSON.stringify(value)?.match(/(?<=")[0-9a-f]{24}(\.[a-z0-9]+)+(?=")/g) ?? [];
}

/**
 * The uploaded files that a document's slices name, also where the value does not show them now. `undeclared` gives
 * those of a value whose schema is unknown, or is an outside plugin's.
 */
export function filesOfDocument(
  document: SceneDocument,
  slices: readonly Slice[],
  undeclared = possibleFiles,
): string[] {
  const byKey = new Map(slices.map((slice) => [slice.key, slice]));
  const files = [document, ...document.variants]
    .flatMap((owner) => Object.entries(owner.slices))
    .flatMap(([key, stored]) => {
      const slice = byKey.get(key);
      if (!slice || slice.outside || stored.version > versionOf(slice)) return undeclared(stored.value);
      return declaredFiles(slice.schema, restoreSlice(slice, stored));
    });
  return [...new Set(files)];
}
