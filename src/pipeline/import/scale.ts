import {
  isAbsurd,
  METRES_IN,
  unitOf as unitNamed,
  type Conversion,
  type ImportOptions,
  type Unit,
} from '../../contracts/conversion';
import { modelBounds, sceneOf, sizeOf } from '../geometry/surfaces';
import { Y_UP, Z_UP_TO_Y_UP, type ParsedModel } from './source';

/** The unit that gives a plausible product size. Printers and CAD tools write STL in millimetres. */
export function guessUnit(longest: number, format: string): Unit {
  if (longest <= 6) return 'm';
  return format === 'stl' || longest > 400 ? 'mm' : 'cm';
}

/** A format's default unit holds unless it makes the size absurd, and is a guess unless the size bears it out. */
function unitOf(
  { document, metresPerUnit: declared, defaultUnit }: ParsedModel,
  format: string,
  chosen: Unit | undefined,
): Pick<Conversion, 'metresPerUnit' | 'unitFrom'> {
  if (chosen) return { metresPerUnit: METRES_IN[chosen], unitFrom: 'user' };
  if (declared) return { metresPerUnit: declared, unitFrom: 'file' };
  const longest = Math.max(...sizeOf(modelBounds(document)));
  const guess = guessUnit(longest, format);
  const unit = defaultUnit && !isAbsurd([longest * METRES_IN[defaultUnit], 0, 0]) ? defaultUnit : guess;
  return { metresPerUnit: METRES_IN[unit], unitFrom: guess === defaultUnit ? 'file' : 'guess' };
}

const upOf = ([x, , z]: readonly number[]): Conversion['up'] => (Math.hypot(x!, z!) > 0.5 ? 'z' : 'y');

function overruledBy(model: ParsedModel, format: string, { unit, up }: ImportOptions): Conversion['overruled'] {
  const own = unit && unitOf(model, format, undefined);
  if (own?.unitFrom === 'file' && unitNamed(own.metresPerUnit) !== unit) {
    const longest = Math.max(...sizeOf(modelBounds(model.document)));
    if (!isAbsurd([longest * own.metresPerUnit, 0, 0])) return 'unit';
  }
  return up && model.upright && !model.uprightGuessed && upOf(model.upright) !== up ? 'up' : undefined;
}

/** Puts the model under one node that scales it to metres and rotates it to Y up. */
export function standUpInMetres(
  model: ParsedModel,
  format: string,
  { unit, up }: ImportOptions,
): Pick<Conversion, 'metresPerUnit' | 'unitFrom' | 'up' | 'upFrom' | 'overruled'> {
  const { document, upright, uprightGuessed } = model;
  const { metresPerUnit, unitFrom } = unitOf(model, format, unit);
  const overruled = overruledBy(model, format, { unit, up });
  const rotation = up ? (up === 'z' ? Z_UP_TO_Y_UP : Y_UP) : (upright ?? Y_UP);
  // glTF also wants one root above all of a skin's joints.
  if (metresPerUnit !== 1 || Math.abs(rotation[3]) < 1 || document.getRoot().listSkins().length) {
    const scene = sceneOf(document);
    const holder = document
      .createNode('Product')
      .setScale([metresPerUnit, metresPerUnit, metresPerUnit])
      .setRotation([...rotation]);
    for (const child of scene.listChildren()) holder.addChild(child);
    scene.addChild(holder);
  }
  return {
    metresPerUnit,
    unitFrom,
    up: upOf(rotation),
    upFrom: up ? 'user' : upright && !uprightGuessed ? 'file' : 'guess',
    ...(overruled && { overruled }),
  };
}
