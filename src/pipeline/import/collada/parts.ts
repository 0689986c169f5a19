// What each `<node>` holds and draws.
import type { mat4 } from 'gl-matrix';
import { triangleCount } from '../../geometry/triangles';
import { unescaped } from '../xml/xml-stream';
import { child, childrenOf, extraOf, nameOf, type ColladaFile, type Element } from './file';
import { Geometries, type Geometry } from './geometry';
import type { Drawn } from './meshes';
import { colladaMessages } from './messages';
import { matrixOf, stepsOf } from './transforms';

/** A geometry whose vertices follow joints. */
export interface Skinned {
  geometry: Element;
  skin: Element;
  instance: Element;
}

export interface Part {
  name: string;
  matrix: mat4;
  hidden: boolean;
  children: Element[];
  drawn: Drawn[];
  skinned: Skinned[];
  triangles: number;
}

/** SketchUp's name for a use of a component that was given none of its own. */
const IS_UNNAMED = /^(instance_\d+)?$/;

export class Parts {
  readonly geometries: Geometries;
  private readonly parts = new Map<Element, Part>();
  private readonly shapes = new Map<Element, Geometry>();

  constructor(private readonly file: ColladaFile) {
    this.geometries = new Geometries(file);
  }

  /** A component is read once, however often it is used. */
  of(node: Element): Part {
    return this.parts.getOrInsertComputed(node, () => this.read(node));
  }

  private read(node: Element): Part {
    const { file } = this;
    const resolve = (kind: string, reference: string | undefined): Element[] => {
      const found = file.find(kind, reference);
      if (!found)
        file.source.warn(colladaMessages.partMissing({ part: nameOf(node), reference: unescaped(reference) }));
      return found ? [found] : [];
    };
    if (child(node, 'instance_camera') ?? child(node, 'instance_light')) file.source.warnLeftOut('camerasAndLights');

    const drawn: Drawn[] = [];
    const skinned: Skinned[] = [];
    let triangles = 0;
    for (const instance of node.children.filter(({ name }) => /^instance_(geometry|controller)$/.test(name))) {
      // A skin may lie on a morph, and either on the geometry.
      let { url } = instance.attributes;
      let skin: Element | undefined;
      for (const kind of instance.name === 'instance_controller' ? ['skin', 'morph'] : []) {
        const controller = child(file.find('controller', url), kind);
        if (controller) url = controller.attributes.source;
        if (kind === 'skin') skin = controller;
        else if (controller) file.source.warn(colladaMessages.animation());
      }
      for (const element of resolve('geometry', url)) {
        const geometry = this.shapes.getOrInsertComputed(element, () => this.geometries.read(element));
        triangles += triangleCount(geometry.pieces.map(({ mesh }) => mesh));
        if (skin) skinned.push({ geometry: element, skin, instance });
        else if (geometry.pieces.length) drawn.push({ geometry, instance });
      }
    }

    const used = childrenOf(node, 'instance_node').flatMap(({ attributes }) => resolve('node', attributes.url));
    const own = unescaped(node.attributes.name);
    return {
      name: used[0] && IS_UNNAMED.test(own) ? nameOf(used[0]) : nameOf(node),
      matrix: matrixOf(stepsOf(file, node)),
      hidden: file.number(extraOf(node, 'visibility') ?? extraOf(node, 'visible')) === 0,
      children: [...childrenOf(node, 'node'), ...used],
      drawn,
      skinned,
      triangles,
    };
  }
}
