import { METRES_IN, type Conversion, type ImportOptions, type Unit } from '../../contracts/conversion';
import { modelBounds, sceneOf, sizeOf } from '../geometry/surfaces';
import { Y_UP, Z_UP_TO_Y_UP, type ParsedModel } from './source';

/** The unit that gives a plausible product size. Printers and CAD tools write STL in millimetres. */
export function guessUnit(longest: number, format: string): Unit {
  if (longest <= 6) return 'm';
  return format === 'stl' || longest > 400 ? 'mm' : 'cm';
}

/** Puts the model under one node that scales it to metres and rotates it to Y up. */
export function standUpInMetres(
  { document, metresPerUnit: declared, upright, uprightGuessed }: ParsedModel,
  format: string,
  { unit, up }: ImportOptions,
): Pick<Conversion, 'metresPerUnit' | 'unitFrom' | 'up' | 'upFrom'> {
  const metresPerUnit = unit
    ? METRES_IN[unit]
    : (declared ?? METRES_IN[guessUnit(Math.max(...sizeOf(modelBounds(document))), format)]);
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
  const tipped = Math.hypot(rotation[0], rotation[2]) > 0.5;
  return {
    metresPerUnit,
    unitFrom: unit ? 'user' : declared ? 'file' : 'guess',
    up: tipped ? 'z' : 'y',
    upFrom: up ? 'user' : upright && !uprightGuessed ? 'file' : 'guess',
  };
}
