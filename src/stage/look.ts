import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  LinearToneMapping,
  NeutralToneMapping,
  type WebGLRenderer,
} from 'three';
import type { ToneMapping } from '../contracts/studio';
import { installNeutralToneMapping } from './neutral-tone-mapping';

const TONE_MAPPINGS = {
  neutral: installNeutralToneMapping(),
  khronos: NeutralToneMapping,
  aces: ACESFilmicToneMapping,
  agx: AgXToneMapping,
  linear: LinearToneMapping,
};

/**
 * Settings that three.js keeps on the renderer. A stage applies them at each draw, so that stages can share a renderer.
 */
export interface Look {
  /** `#rrggbb`. */
  background: string;
  /** Without it, white is no choice, and gives way to the stage's backdrop. */
  ownBackground?: boolean;
  transparent: boolean;
  exposure: number;
  toneMapping: ToneMapping;
}

export const DEFAULT_LOOK: Look = { background: '#ffffff', transparent: false, exposure: 1, toneMapping: 'neutral' };

export const onBackdrop = (look: Look, backdrop?: string): Look =>
  backdrop && !look.ownBackground && look.background === DEFAULT_LOOK.background
    ? { ...look, background: backdrop }
    : look;

export function applyLook(renderer: WebGLRenderer, { background, transparent, exposure, toneMapping }: Look): void {
  renderer.setClearColor(background, transparent ? 0 : 1);
  renderer.toneMappingExposure = exposure;
  renderer.toneMapping = TONE_MAPPINGS[toneMapping];
}
