import { z } from 'zod';
import { assetSchema } from '../../contracts/model';
import type { ReleasedKey } from '../../contracts/release';
import { DEFAULT_ENVIRONMENT } from '../../contracts/studio';
import { colourSchema } from '../../contracts/text';
import { canEdit, defineEdit, defineSlice, InvalidInput, type Fields } from '../../core';
import { lightOf, NEUTRAL_AMBIENT, NEUTRAL_DIRECT } from './light';
import { lightingMessages } from './messages';

export const BUNDLED = [DEFAULT_ENVIRONMENT, 'small-studio', 'outdoor', 'indoor'] as const;
const WHITE = 'ffffff';
const intensity = z.number().min(0).max(5).meta({ step: 0.1 });

const settings = z.object({
  enabledEnv: z.boolean(),
  hdrEnv: z.enum(['none', ...BUNDLED, 'custom']),
  /** Degrees. It turns the direct light too. */
  envRotation: z.number().min(-180).max(180).meta({ step: 1 }),
  exposure: z.number().min(0.1).max(3).meta({ step: 0.05 }),
  toneMapping: z.enum(['neutral', 'aces', 'agx', 'linear']),
  directIntensity: intensity,
  directColor: colourSchema,
  ambientIntensity: intensity,
  ambientColor: colourSchema,
  backgroundColor: colourSchema,
  /** Without it, white is no choice, and the company's theme gives the background. */
  ownBackground: z.boolean(),
  transparentBackground: z.boolean(),
  /** Without it, the Plinth studio is brighter, and `neutral` is Khronos PBR Neutral. */
  trueColor: z.boolean(),
});
/** The uploaded environment, which `hdrEnv` calls "custom". It is kept while another is chosen. */
const upload = z.object({ hdrFile: assetSchema('env').nullable(), hdrName: z.string().max(500) });
const schema = settings.extend(upload.shape);
export type Lighting = z.infer<typeof schema>;

export const hasOwnBackground = (value: Pick<Lighting, 'ownBackground' | 'backgroundColor'>): boolean =>
  value.ownBackground || value.backgroundColor !== WHITE;

const DEFAULT_LIGHT = {
  enabledEnv: true,
  hdrEnv: DEFAULT_ENVIRONMENT,
  envRotation: 0,
  exposure: 1,
  toneMapping: 'neutral',
  directIntensity: NEUTRAL_DIRECT,
  directColor: WHITE,
  ambientIntensity: NEUTRAL_AMBIENT,
  ambientColor: WHITE,
} as const;

/** A light that someone adjusted by eye keeps its look. One that was left alone gets true colours. */
const withTrueColor = (stored: Fields): Fields => ({
  trueColor: Object.entries(DEFAULT_LIGHT).every(([field, value]) => (stored[field] ?? value) === value),
  ...stored,
});

export const lighting = defineSlice({
  key: 'lighting' satisfies ReleasedKey<Lighting>,
  scope: 'variant',
  schema,
  defaults: {
    ...DEFAULT_LIGHT,
    hdrFile: null,
    hdrName: '',
    backgroundColor: WHITE,
    ownBackground: false,
    transparentBackground: false,
    trueColor: true,
  },
  migrations: [withTrueColor],
  present: (value) => ({ ...value, ownBackground: hasOwnBackground(value) }),
  affects: (picture) => ({ picture }),
  poster: (value) => ({ background: value.backgroundColor, light: lightOf(value) }),
  files: ({ enabledEnv, hdrEnv, hdrFile }) => (enabledEnv && hdrEnv === 'custom' && hdrFile ? [hdrFile] : []),
});

/** Choosing an environment also enables it. */
const chosen = (hdrEnv: Lighting['hdrEnv']): Partial<Lighting> => ({ hdrEnv, enabledEnv: hdrEnv !== 'none' });

export const set = defineEdit({
  id: 'lighting.set',
  args: settings.partial(),
  when: [canEdit],
  edit(draft, args) {
    const value = Object.assign(draft(lighting), args.hdrEnv && chosen(args.hdrEnv), args);
    // Any other colour is the variant's own as it is.
    if (args.backgroundColor === WHITE) value.ownBackground = args.ownBackground ?? true;
    if (args.ownBackground === false) value.backgroundColor = args.backgroundColor ?? WHITE;
    if (args.hdrEnv === 'custom' && !value.hdrFile) throw new InvalidInput(lightingMessages.noEnvironmentFile());
  },
});

export const setFile = defineEdit({
  id: 'lighting.setFile',
  args: upload.extend({ hdrFile: assetSchema('env') }),
  hidden: true,
  when: [canEdit],
  edit: (draft, args) => Object.assign(draft(lighting), args, chosen('custom')),
});

export const nextEnvironment = defineEdit({
  id: 'lighting.nextEnvironment',
  args: z.object({}),
  when: [canEdit],
  outcome: (read) => ({ command: set.id, args: { hdrEnv: read(lighting).hdrEnv } }),
  edit(draft) {
    const value = draft(lighting);
    const all: Lighting['hdrEnv'][] = ['none', ...BUNDLED, ...(value.hdrFile ? ['custom' as const] : [])];
    Object.assign(value, chosen(all[(all.indexOf(value.enabledEnv ? value.hdrEnv : 'none') + 1) % all.length]!));
  },
});

export const turn = defineEdit({
  id: 'lighting.turn',
  args: z.object({}),
  when: [canEdit],
  outcome: (read) => ({ command: set.id, args: { envRotation: read(lighting).envRotation } }),
  edit: (draft) => (draft(lighting).envRotation = ((draft(lighting).envRotation + 225) % 360) - 180),
});

export const copyToAll = defineEdit({
  id: 'lighting.copyToAll',
  args: z.object({}),
  when: [canEdit],
  edit(draft) {
    for (const variant of draft.variants.list()) Object.assign(draft(lighting, variant), draft(lighting));
  },
});

export const reset = defineEdit({
  id: 'lighting.reset',
  args: z.object({}),
  when: [canEdit],
  edit: (draft) => Object.assign(draft(lighting), lighting.defaults),
});
