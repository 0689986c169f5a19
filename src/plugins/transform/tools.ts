import { action, makeAutoObservable } from 'mobx';
import { z } from 'zod';
import { token } from '../../core';
import { definePreference } from '../../services';

export const GIZMOS = ['move', 'rotate', 'scale'] as const;
export type Gizmo = (typeof GIZMOS)[number];
export type ToggleName = 'grid' | 'snap' | 'dimensions' | 'figure';

export const figureHeightSchema = z.number().min(0.5).max(2.5).meta({ unit: 'm' });
export const figureHeight = definePreference({ key: 'figureHeight', schema: figureHeightSchema, fallback: 1.75 });

/** Which gizmo and which toggles are on. None of it is in the document. */
export class Tools {
  gizmo: Gizmo | undefined = undefined;
  grid = false;
  snap = true;
  dimensions = false;
  figure = false;

  constructor() {
    makeAutoObservable(this, { choose: action, toggle: action });
  }

  /** Choosing the active gizmo hides it. */
  choose(gizmo: Gizmo): void {
    this.gizmo = this.gizmo === gizmo ? undefined : gizmo;
  }

  toggle(name: ToggleName, on = !this[name]): void {
    this[name] = on;
  }
}

export const TOOLS = token<Tools>('transform.tools');
