// The colour that a thin film reflects, as on a coated lens, anodised metal or a lustre glaze.
import { clamp, type Rgb } from './colour';

/** In nanometres. */
const WAVELENGTHS = Array.from({ length: 31 }, (_, step) => 400 + step * 10);
/** Sines of the angles at which most of a rounded surface is seen. */
const SINES = [0, 0.3, 0.55];

const bell = (distance: number): number => Math.exp(-(distance ** 2) / 2);

/** From Wyman, Sloan and Shirley's simple fit of the CIE observer. */
function rgbOf(wavelength: number): Rgb {
  const x = 1.065 * bell((wavelength - 595.8) / 33.33) + 0.366 * bell((wavelength - 446.8) / 19.44);
  const y = 1.014 * bell(Math.log(wavelength / 556.3) / 0.075);
  const z = 1.839 * bell(Math.log(wavelength / 449.8) / 0.051);
  return [
    3.2405 * x - 1.5371 * y - 0.4985 * z,
    -0.9693 * x + 1.876 * y + 0.0416 * z,
    0.0556 * x - 0.204 * y + 1.0572 * z,
  ];
}

const RESPONSES = WAVELENGTHS.map(rgbOf);

/** The mean over `thicknesses`, in nanometres, of a film on a surface that alone reflects `base`. */
export function filmReflectance(ior: number, thicknesses: number[], base: Rgb): Rgb {
  return base.map((reflectance, channel) => {
    const root = Math.sqrt(clamp(reflectance, 0, 0.9999));
    const baseIor = (1 + root) / (1 - root);
    // The amplitudes that the film's top and bottom reflect.
    const top = (1 - ior) / (1 + ior);
    const bottom = (ior - baseIor) / (ior + baseIor);
    let sum = 0;
    let white = 0;
    for (const thickness of thicknesses)
      for (const sine of SINES)
        WAVELENGTHS.forEach((wavelength, at) => {
          const phase = (4 * Math.PI * thickness * Math.sqrt(ior ** 2 - sine ** 2)) / wavelength;
          const both = 2 * top * bottom * Math.cos(phase);
          const response = RESPONSES[at]![channel]!;
          sum += (response * (top ** 2 + bottom ** 2 + both)) / (1 + (top * bottom) ** 2 + both);
          white += response;
        });
    return clamp(sum / white);
  }) as Rgb;
}
