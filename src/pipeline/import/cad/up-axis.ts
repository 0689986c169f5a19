import { Y_UP, Z_UP_TO_Y_UP, type ParsedModel } from '../source';

/** CAD programs whose top view looks down Y by default. */
const HAS_Y_UP = /solid ?works|swstep|inventor|pro\/engineer|creo/i;

/** Neither STEP nor IGES states an up axis, so it is guessed from the program that `header` names. */
export const guessedUpright = (header: string): Pick<ParsedModel, 'upright' | 'uprightGuessed'> => ({
  upright: HAS_Y_UP.test(header) ? Y_UP : Z_UP_TO_Y_UP,
  uprightGuessed: true,
});
