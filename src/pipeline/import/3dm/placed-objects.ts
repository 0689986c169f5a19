// Every surface of a Rhino file, once for each block that holds it, with what it takes from its layer and blocks.
import type { mat4 } from 'gl-matrix';
import type * as Rhino from 'rhino3dm';
import { identity, product } from '../../geometry/surfaces';
import type { Rgb } from '../../images/colour';
import { checkLimit } from '../../limits';
import type { Source } from '../source';
import { linear, matrixOf, type RhinoFile } from './library';
import { isSurface } from './meshes';

interface Place {
  name: string;
  matrix: mat4;
  hidden: boolean;
  /** Its material's index, or -1. */
  material: number;
  /** Its display colour. */
  colour: Rgb;
  layerName?: string;
}

export interface PlacedObject extends Place {
  geometry: Rhino.GeometryBase;
}

interface Entry {
  attributes: Rhino.ObjectAttributes;
  geometry: Rhino.GeometryBase;
}

function readLayers({ file }: RhinoFile): Map<number, { layer: Rhino.Layer; hidden: boolean }> {
  const table = file.layers();
  const layers = Array.from({ length: table.count }, (_, at) => table.get(at));
  const byId = new Map(layers.map((layer) => [layer.id, layer]));
  const isHidden = (layer: Rhino.Layer): boolean => {
    const line = new Set([layer]);
    for (const each of line) line.add(byId.get(each.parentLayerId) ?? each);
    return line.values().some(({ visible }) => !visible);
  };
  return new Map(layers.map((layer) => [layer.index, { layer, hidden: isHidden(layer) }]));
}

export function placedObjects(source: Source, open: RhinoFile): PlacedObject[] {
  const { rhino, file } = open;
  const layers = readLayers(open);
  const table = file.objects();
  const entries = Array.from({ length: table.count }, (_, at): Entry => {
    const object = table.get(at);
    return { attributes: object.attributes(), geometry: object.geometry() };
  });
  const byId = new Map(entries.map((entry) => [entry.attributes.id, entry]));
  const placed: PlacedObject[] = [];
  let visited = 0;

  /** Outside a block, "By parent" means "By layer". */
  function placeOf(attributes: Rhino.ObjectAttributes, block: Place | undefined): Place {
    const { materialSource, colorSource } = attributes;
    const { layer, hidden = false } = layers.get(attributes.layerIndex) ?? {};
    const materialFrom = materialSource === rhino.ObjectMaterialSource.MaterialFromParent ? block : undefined;
    const colourFrom = colorSource === rhino.ObjectColorSource.ColorFromParent ? block : undefined;
    const ownColour = colorSource === rhino.ObjectColorSource.ColorFromObject || !layer;
    const colour = colourFrom?.colour ?? linear(ownColour ? attributes.objectColor : layer.color);
    return {
      name: attributes.name || (block?.name ?? ''),
      matrix: block?.matrix ?? identity(),
      hidden: hidden || !attributes.visible || attributes.mode === rhino.ObjectMode.Hidden || Boolean(block?.hidden),
      material:
        materialSource === rhino.ObjectMaterialSource.MaterialFromObject
          ? attributes.materialIndex
          : (materialFrom?.material ?? layer?.renderMaterialIndex ?? -1),
      colour: colour.some(Boolean) ? colour : (materialFrom?.colour ?? colour),
      layerName: layer?.name,
    };
  }

  function add({ attributes, geometry }: Entry, depth: number, block?: Place): void {
    checkLimit(source.path, 'nodes', ++visited);
    checkLimit(source.path, 'nodeDepth', depth);
    const place = placeOf(attributes, block);
    if (geometry instanceof rhino.InstanceReference) {
      const definition = file.instanceDefinitions().findId(geometry.parentIdefId) as Rhino.InstanceDefinition | null;
      const own = {
        ...place,
        name: attributes.name || (definition?.name ?? ''),
        matrix: product(place.matrix, matrixOf(geometry.xform)),
      };
      for (const member of ((definition?.getObjectIds() ?? []) as string[]).flatMap((id) => byId.get(id) ?? []))
        add(member, depth + 1, own);
    } else if (isSurface(open, geometry) && attributes.activeSpace !== rhino.ActiveSpace.PageSpace)
      placed.push({ ...place, geometry });
    else if (!place.hidden) source.warnLeftOut('rhinoNonSurfaces');
  }

  for (const entry of entries) if (!entry.attributes.isInstanceDefinitionObject) add(entry, 0);
  return placed;
}
