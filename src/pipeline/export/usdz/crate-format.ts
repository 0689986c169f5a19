// The constants of OpenUSD's binary format, which the writer and the reader share.

export const MAGIC = 'PXR-USDC';
export const HEADER_BYTES = 88;
export const END_OF_FIELD_SET = -1;
export const SPEC = { attribute: 1, prim: 6, pseudoRoot: 7, relationship: 8, variant: 10 };

/** A value is named by 64 bits: flags, a type, and the value itself or its place in the file. */
export type ValueRef = bigint;

export const ARRAY = 1n << 63n;
export const INLINED = 1n << 62n;
export const COMPRESSED = 1n << 61n;
/** OpenUSD reads shorter arrays as plain, whatever their flag says. */
export const MIN_COMPRESSED_LENGTH = 16;

/** OpenUSD's type numbers. */
export const TYPE = {
  bool: 1,
  int: 3,
  float: 8,
  double: 9,
  string: 10,
  token: 11,
  asset: 12,
  tokenListOp: 32,
  pathListOp: 34,
  referenceListOp: 35,
  int64ListOp: 37,
  tokenVector: 41,
  specifier: 42,
  variability: 44,
  variantSelections: 45,
  timeSamples: 46,
  payload: 47,
  doubleVector: 48,
  layerOffsetVector: 49,
  stringVector: 50,
  payloadListOp: 55,
};
