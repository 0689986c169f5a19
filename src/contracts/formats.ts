// The one table of model formats. The upload page, the command line, the library's filter and the manual read it.
import { z } from 'zod';

const extensions = z.array(z.string().regex(/^[a-z\d_]{1,12}$/)).readonly();

export const formatSchema = z.object({
  /** Stored with each model, so it never changes. */
  id: z.string().regex(/^[a-z\d-]{1,20}$/),
  name: z.string().min(1).max(30),
  /** In lower case, without the dot. */
  extensions,
  /** The extensions of the files that a model may refer to, besides images. */
  companions: extensions.optional(),
  /** What the file is made of, where that would otherwise be taken for a failed download. */
  container: z.enum(['xml', 'zip']).optional(),
});
export type Format = z.infer<typeof formatSchema>;

/** The best first: of one model in several formats, the first is the one to convert. */
export const SHIPPED_FORMATS = [
  { id: 'glb', name: 'GLB', extensions: ['glb'] },
  { id: 'gltf', name: 'glTF', extensions: ['gltf'], companions: ['bin'] },
  { id: 'fbx', name: 'FBX', extensions: ['fbx'] },
  { id: 'obj', name: 'OBJ', extensions: ['obj'], companions: ['mtl'] },
  { id: '3dm', name: '3DM', extensions: ['3dm'] },
  { id: 'usd', name: 'USD', extensions: ['usdz', 'usdc', 'usda', 'usd'], container: 'zip' },
  { id: 'dae', name: 'COLLADA', extensions: ['dae'], container: 'xml' },
  { id: 'step', name: 'STEP', extensions: ['step', 'stp'] },
  { id: 'iges', name: 'IGES', extensions: ['iges', 'igs'] },
  { id: '3mf', name: '3MF', extensions: ['3mf'], container: 'zip' },
  { id: 'ply', name: 'PLY', extensions: ['ply'] },
  { id: 'stl', name: 'STL', extensions: ['stl'] },
] as const satisfies readonly Format[];

export type ShippedFormat = (typeof SHIPPED_FORMATS)[number]['id'];

export const namesOf = (formats: readonly Format[]): string[] => formats.map(({ name }) => name);
