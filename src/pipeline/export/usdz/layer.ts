// A USD layer as plain data: just what a USDZ for Quick Look needs.

export type ValueType =
  | 'bool'
  | 'int'
  | 'float'
  | 'double'
  | 'string'
  | 'token'
  | 'asset'
  | 'float2'
  | 'float3'
  | 'float4'
  | 'double3'
  | 'color3f'
  | 'normal3f'
  | 'point3f'
  | 'texCoord2f'
  | 'half3'
  | 'quatf'
  | 'matrix4d';

/** Vectors, matrices and arrays of numbers are flat. A quaternion is x, y, z, w. */
export type Value = boolean | number | string | readonly string[] | ArrayLike<number>;

export interface Attribute {
  type: ValueType | `${ValueType}[]`;
  value?: Value;
  /** Values by time code. */
  samples?: { times: readonly number[]; values: readonly Value[] };
  /** The path of the output that feeds this input. */
  connect?: string;
  uniform?: boolean;
  interpolation?: 'vertex' | 'constant';
  elementSize?: number;
}

export interface Prim {
  name: string;
  type: string;
  kind?: string;
  apiSchemas?: string[];
  attributes?: Record<string, Attribute | undefined>;
  /** The target path of each relationship. */
  relationships?: Record<string, string | undefined>;
  children?: Prim[];
}

export interface Layer {
  root: Prim;
  animation?: { lastFrame: number; framesPerSecond: number };
}

export const uniformToken = (value: string): Attribute => ({ type: 'token', uniform: true, value });
