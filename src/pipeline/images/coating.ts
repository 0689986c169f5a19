// AR viewers give every surface but metal the same faint, grey reflection. What a coating adds to that becomes colour.
import type { Material } from '@gltf-transform/core';
import type { IOR, Iridescence, Specular } from '@gltf-transform/extensions';
import { clamp, mix, times, WHITE, type Rgb } from './colour';
import type { Look } from './look';
import { meanOf, pixelsOf, wordsOf } from './pixels';
import { DIELECTRIC, reflectanceOf } from './specular-to-metal';
import { filmReflectance } from './thin-film';

const THICKNESS_SAMPLES = 64;

/** What a coating does to a look: it multiplies a metal's colour by `tint`, and adds `glow` to any other. */
export interface Coating {
  tint: Rgb;
  glow: Rgb;
}

async function thicknessesOf(film: Iridescence): Promise<number[]> {
  const least = film.getIridescenceThicknessMinimum();
  const most = film.getIridescenceThicknessMaximum();
  const texture = film.getIridescenceThicknessTexture();
  if (!texture) return [most];
  const words = wordsOf(await pixelsOf(texture));
  // Steps of the golden ratio spread evenly over rows and columns.
  return Array.from({ length: THICKNESS_SAMPLES }, (_, at) => {
    const green = (words[Math.floor(((at * 0.618033989) % 1) * words.length)]! >>> 8) & 255;
    return least + ((most - least) * green) / 255;
  });
}

async function plainReflectance(material: Material, specular: Specular | null): Promise<Rgb> {
  const reflectance = reflectanceOf(material.getExtension<IOR>('KHR_materials_ior')?.getIOR() ?? 1.5);
  if (!specular) return times(WHITE, reflectance);
  const [red, green, blue] = await meanOf(specular.getSpecularColorTexture(), true);
  const colour = times(times(specular.getSpecularColorFactor(), [red, green, blue]), reflectance);
  const strength = specular.getSpecularFactor() * (await meanOf(specular.getSpecularTexture(), false))[3];
  return colour.map((value) => clamp(value) * strength) as Rgb;
}

export async function coatingOf(look: Look, material: Material): Promise<Coating> {
  const specular = look.effects.includes('specular') ? material.getExtension<Specular>('KHR_materials_specular') : null;
  const film = material.getExtension<Iridescence>('KHR_materials_iridescence');
  if (!specular && !film) return { tint: WHITE, glow: [0, 0, 0] };

  const share = film ? clamp(film.getIridescenceFactor() * (await meanOf(film.getIridescenceTexture(), false))[0]) : 0;
  const thicknesses = film ? await thicknessesOf(film) : [];
  const coated = (base: Rgb): Rgb =>
    share ? mix(base, filmReflectance(Math.max(1, film!.getIridescenceIOR()), thicknesses, base), share) : base;
  const metalness = look.metalness * (look.maps.metalRough?.mean[2] ?? 1);
  const metal = [0, 1, 2].map((at) => look.colour[at]! * (look.maps.colour?.mean[at] ?? 1)) as Rgb;
  const onMetal = coated(metal);
  const onOther = coated(await plainReflectance(material, specular));
  // What a film takes from a metal scales its texture. What it adds must show on black too.
  const kept = metal.map((value, at) => (value > onMetal[at]! ? onMetal[at]! / value : 1)) as Rgb;
  return {
    tint: mix(WHITE, kept, metalness),
    glow: mix(
      onOther.map((value) => Math.max(0, value - DIELECTRIC)) as Rgb,
      onMetal.map((value, at) => Math.max(0, value - metal[at]!)) as Rgb,
      metalness,
    ),
  };
}
