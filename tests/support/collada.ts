// Small COLLADA files, made on the spot.
const source = (id, values, stride) =>
  `<source id="${id}"><float_array id="${id}-array" count="${values.length}">${values.join(' ')}</float_array>
<technique_common><accessor source="#${id}-array" count="${values.length / stride}" stride="${stride}"/></technique_common></source>`;

export const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
export const VERTEX = '<input semantic="VERTEX" source="#vertices" offset="0"/>';
export const triangles = (corners, symbol = 'front') =>
  `<triangles count="${corners.length / 3}" material="${symbol}">${VERTEX}<p>${corners.join(' ')}</p></triangles>`;
export const FRONT = triangles([0, 1, 2, 0, 2, 3]);

/** `others` are further attributes of the vertices, each as its semantic, its values and their width. */
export function geometry(id, faces = FRONT, positions = SQUARE, others = []) {
  const attributes = [['POSITION', positions, 3], ...others];
  const sources = attributes.map(([semantic, values, width]) => source(`${id}-${semantic}`, values, width));
  const inputs = attributes.map(([semantic]) => `<input semantic="${semantic}" source="#${id}-${semantic}"/>`);
  return `<library_geometries><geometry id="${id}"><mesh>${sources.join('')}
<vertices id="vertices">${inputs.join('')}</vertices>${faces}</mesh></geometry></library_geometries>`;
}

export const diffuse = (colour) => `<diffuse><color>${colour}</color></diffuse>`;

export function material(id, inputs, { shading = 'lambert', image = '', extra = '' } = {}) {
  const sampler = `<newparam sid="surface"><surface type="2D"><init_from>${id}</init_from></surface></newparam>
<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>`;
  return `<library_images><image id="${id}">${image}</image></library_images>
<library_materials><material id="${id}" name="${id}"><instance_effect url="#${id}-effect"/></material></library_materials>
<library_effects><effect id="${id}-effect"><profile_COMMON>${image && sampler}
<technique sid="common"><${shading}>${inputs}</${shading}>${extra}</technique></profile_COMMON></effect></library_effects>`;
}

/** `materials` has a material's id for each symbol. */
export function instance(id, materials = {}, kind = 'geometry') {
  const bindings = Object.entries(materials).map(
    ([symbol, target]) => `<instance_material symbol="${symbol}" target="#${target}"/>`,
  );
  return `<instance_${kind} url="#${id}"><bind_material><technique_common>${bindings.join('')}</technique_common></bind_material></instance_${kind}>`;
}

export const node = (name, ...content) => `<node id="${name}" name="${name}">${content.join('')}</node>`;
export const components = (...nodes) => `<library_nodes>${nodes.join('')}</library_nodes>`;

/** Binds the first two vertices of `geometryId` to the node `Bone`, and leaves the others. */
export const skin = (geometryId) => `<library_controllers><controller id="skin"><skin source="#${geometryId}">
<source id="names"><Name_array>Bone</Name_array></source>${source('binds', [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], 16)}${source('weights', [1], 1)}
<joints><input semantic="JOINT" source="#names"/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>
<vertex_weights><input semantic="JOINT" source="#names" offset="0"/><input semantic="WEIGHT" source="#weights" offset="1"/>
<vcount>1 1 0 0</vcount><v>0 0 0 0</v></vertex_weights></skin></controller></library_controllers>`;

export const animation = (target, times, values) => `<library_animations><animation>
${source('times', times, 1)}${source('values', values, values.length / times.length)}
<sampler id="keys"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" source="#values"/></sampler>
<channel source="#keys" target="${target}"/></animation></library_animations>`;

export function colladaFile(
  libraries,
  nodes,
  { tool = 'SketchUp 23.1.340', asset = '<unit meter="1"/><up_axis>Y_UP</up_axis>' } = {},
) {
  return `<?xml version="1.0" encoding="UTF-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><contributor><authoring_tool>${tool}</authoring_tool></contributor>${asset}</asset>
${libraries.join('\n')}
<library_visual_scenes><visual_scene id="scene">${nodes.join('\n')}</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;
}

export const TEXTURED = '<diffuse><texture texture="sampler" texcoord="UVSET0"/></diffuse>';
export const UVS = ['TEXCOORD', [0, 0, 1, 0, 1, 1, 0, 1], 2];
/** A square of 3 × 3 with a hole of 1 × 1. */
export const FRAME = geometry(
  'frame',
  `<polygons count="1" material="front">${VERTEX}<ph><p>0 1 2 3</p><h>7 6 5 4</h></ph></polygons>`,
  [...SQUARE.map((value) => value * 3), ...SQUARE.map((value, at) => (at % 3 < 2 ? value + 1 : 0))],
);

/** Has a little of everything. */
export const RICH_COLLADA = colladaFile(
  [
    FRAME,
    geometry(
      'panel',
      `<polylist count="1" material="front">${VERTEX}<vcount>4</vcount><p>0 1 2 3</p></polylist><tristrips>${VERTEX}<p>3 2 0 1</p></tristrips>`,
      SQUARE,
      [UVS, ['COLOR', SQUARE, 3]],
    ),
    material('oak', `${TEXTURED}<transparency><float>0.5</float></transparency>`, {
      image: '<init_from>a.png</init_from>',
    }),
    material(
      'red',
      `${diffuse('1 0 0 1')}<specular><color>1 1 1 1</color></specular><shininess><float>50</float></shininess>`,
      { shading: 'phong' },
    ),
    skin('panel'),
    animation('Door/turn.ANGLE', [0, 0.1], [0, 90]),
    components(
      node(
        'Door',
        '<rotate sid="turn">0 1 0 0</rotate>',
        instance('frame', { front: 'red' }),
        instance('panel', { front: 'oak' }),
      ),
    ),
  ],
  [
    node('Left', '<matrix>1 0.5 0 2 0 1 0 0 0 0 1 0 0 0 0 1</matrix><instance_node url="#Door"/>'),
    node(
      'Bone',
      '<translate>0 0 1</translate><rotate>0 1 0 45</rotate><scale>1 2 1</scale>',
      instance('skin', {}, 'controller'),
    ),
  ],
);
