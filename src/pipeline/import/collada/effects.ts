// COLLADA's common profile, which each exporter fills in its own way.
import { clamp, toLinear, type Rgb } from '../../images/colour';
import { glassOf, metalOfPhong, roughnessOfShininess, type MapSpec, type MaterialSpec } from '../materials';
import { child, descendants, nameOf, type ColladaFile, type Element } from './file';
import { colladaMessages } from './messages';
import { Textures } from './textures';

const IS_SHADING = /^(constant|lambert|phong|blinn)$/;
/** These write how clear a material is where the format means how opaque, unless they name a mode. */
const STATES_CLEARNESS = /SketchUp [1-6]\.|SketchUp 7\.0|FBX COLLADA|Illusoft/i;
const WHITE = [1, 1, 1, 1];

const luminanceOf = ([red = 0, green = 0, blue = 0]: number[]): number =>
  0.212671 * red + 0.71516 * green + 0.072169 * blue;

/** One of a shading's inputs: numbers or a map. */
interface Value {
  numbers?: number[];
  map?: MapSpec;
}

export class Effects {
  private readonly textures: Textures;
  private readonly fromBlender: boolean;

  constructor(private readonly file: ColladaFile) {
    this.textures = new Textures(file);
    this.fromBlender = /blender/i.test(file.tool);
  }

  private opacityOf(
    shading: Element,
    valueOf: (name: string) => Value,
    colour?: Rgb,
  ): Partial<MaterialSpec> & { map?: MapSpec } {
    const { tool } = this.file;
    const { numbers, map } = valueOf('transparent');
    const [factor = 1] = valueOf('transparency').numbers ?? [];
    const mode =
      child(shading, 'transparent')?.attributes.opaque ?? (STATES_CLEARNESS.test(tool) ? 'RGB_ZERO' : 'A_ONE');
    const inverted = mode.endsWith('ZERO');
    if (map) {
      // Only Maya's exporters mean white as clear. The others name that mode for any opacity map.
      const isColourMap = map.references[0] === valueOf('diffuse').map?.references[0];
      const clears = inverted && !isColourMap && /maya/i.test(tool);
      return { map: { ...map, inverted: clears || mode === 'A_ZERO', factor: inverted ? 1 : factor || 1 } };
    }
    // Blender and SketchUp put the opacity in the colour too.
    if (!numbers && !child(shading, 'transparency')) return { opacity: valueOf('diffuse').numbers?.[3] || 1 };
    const share = factor * (mode.startsWith('RGB') ? luminanceOf(numbers ?? WHITE) : (numbers?.[3] ?? 1));
    const opacity = clamp(inverted ? 1 - share : share);
    if (opacity > 0.001) return { opacity: opacity > 0.999 ? 1 : opacity };
    // Many programs write full transparency and mean none. From those that mean it, it is clear glass.
    const meant = child(shading, 'transparent')?.attributes.opaque && /sketchup|blender [3-9]|opencollada/i.test(tool);
    return meant ? glassOf(colour) : {};
  }

  specOf(material: Element, uvSetOf: (name: string) => number): MaterialSpec {
    const { file, fromBlender } = this;
    const name = nameOf(material);
    const effect = file.find('effect', child(material, 'instance_effect')?.attributes.url);
    const shading = child(effect, 'profile_COMMON', 'technique')?.children.find((each) => IS_SHADING.test(each.name));
    if (!effect || !shading) {
      file.source.warn(colladaMessages.materialMissing({ material: name }));
      return { name };
    }

    const read = (input: Element | undefined): Value => {
      const texture = child(input, 'texture');
      const ref = child(input, 'param')?.attributes.ref;
      const holder = ref
        ? (descendants(material, 'setparam').find(({ attributes }) => attributes.ref === ref) ??
          descendants(effect, 'newparam').find(({ attributes }) => attributes.sid === ref))
        : input;
      const plain = holder?.children.find((each) => /^(color|float[34]?)$/.test(each.name));
      const numbers = [...file.numbers(plain).subarray(0, 4)].map((value) => value || 0);
      return {
        numbers: numbers.length ? numbers : undefined,
        map: texture && this.textures.mapOf(effect, texture, uvSetOf),
      };
    };
    const valueOf = (input: string): Value => read(child(shading, input));
    // Blender writes linear light. Other tools write the colour as it is picked on screen.
    const colourOf = ({ numbers }: Value): Rgb | undefined =>
      numbers && ([0, 1, 2].map((at) => (fromBlender ? Number : toLinear)(numbers[at] ?? numbers[0]!)) as Rgb);

    const unlit = shading.name === 'constant';
    const emission = valueOf('emission');
    const diffuse = unlit && !child(shading, 'diffuse') ? emission : valueOf('diffuse');
    const { map: opacityMap, ...opacity } = this.opacityOf(shading, valueOf, colourOf(diffuse));
    const [shininess] = valueOf('shininess').numbers ?? [];
    const isShiny =
      shininess !== undefined && (valueOf('specular').map ?? colourOf(valueOf('specular'))?.some(Boolean));
    const [metalness] =
      fromBlender && !/blender\D*2\.?[4-7]/i.test(file.tool) ? (valueOf('reflectivity').numbers ?? []) : [];
    const bump = read(descendants(effect, 'bump')[0]).map;
    return {
      name,
      colour: colourOf(diffuse),
      emissive: unlit ? undefined : colourOf(emission),
      unlit: unlit && Boolean(diffuse.numbers ?? diffuse.map),
      // Some exporters write glossiness from 0 to 1 in place of an exponent.
      roughness: isShiny ? roughnessOfShininess(shininess <= 1 ? 2 ** (shininess * 10) : shininess) : undefined,
      ...(!diffuse.map && metalOfPhong(colourOf(diffuse), colourOf(valueOf('specular')))),
      ...opacity,
      maps: { colour: diffuse.map, opacity: opacityMap, emissive: unlit ? undefined : emission.map, bump },
      unused: ['ambient', 'specular', 'reflective', 'shininess'].flatMap((input) => valueOf(input).map ?? []),
      byConvention: metalness ? { blenderMetal: { metalness } } : undefined,
    };
  }
}
