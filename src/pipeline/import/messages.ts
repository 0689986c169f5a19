import { defineMessages } from '../../contracts/define-messages';

/** Why a model is refused. */
export const importMessages = defineMessages('import', {
  webPage: '{{file}}: it is a web page, not a 3D model. The download may have led to a sign-in page.',
  gitLfs: '{{file}}: it is a Git LFS pointer, not the model itself. Run "git lfs pull".',
  misnamedZip: '{{file}}: it is a zip, not a 3D model. Give it the ending .zip.',
  noSurfaces: '{{file}}: it has no surfaces to show. Export it with meshes.',
  noSurfacesLeft: '{{file}}: it has no surfaces to show. {{warnings, sentences}} Export it with meshes.',
  pointCloud:
    '{{file}}: it is a point cloud, with no surfaces to show. In the scanning app, or in MeshLab, make a mesh from it and export that.',
  gaussianSplats:
    '{{file}}: it is a cloud of Gaussian splats, a point cloud with no surfaces to show. In the scanning app, process the scan as a mesh and export that.',
  textureTooLarge:
    '{{file}}: the texture {{texture}} is {{width, number}} × {{height, number}} pixels ({{pixels, number}} pixels in all), and the limit is {{limit, number}} ({{side, number}} × {{side, number}}). Make the texture smaller, and try again.',
  outsideRefused: '{{file}}: it could not be read as {{format}}. {{cause, sentence}}',
  notGltf: '{{file}}: it is not a glTF model. Export the model again as GLB or glTF.',
  invalidJson: '{{file}}: its description is not valid JSON ({{cause}}).',
  needsExtension: '{{file}}: it needs the extension {{extension}}, which Plinth cannot read. Export it without.',
  bufferMissing: '{{file}}: it needs {{buffer}}, which is missing. Add that file and try again.',
  bufferCutShort: '{{file}}: {{buffer}} is cut short: it has {{bytes, number}} of {{expected, number}} bytes.',
  embeddedCutShort: '{{file}}: its embedded data is cut short: it has {{bytes, number}} of {{expected, number}} bytes.',
  tooManyVariants:
    '{{file}}: it has {{variants, number}} variants, and the limit is {{limit, number}}. Export it as several models.',
  notFbx: '{{file}}: it is not an FBX model. Export the model again.',
  oldFbx: '{{file}}: it is older than FBX 6.1. Export it as FBX 2010 or later.',
  notObj: '{{file}}: it is not an OBJ model: it has no vertices.',
  notStl: '{{file}}: the file is cut short, or is not an STL model. Download or export it again.',
  notRhino: '{{file}}: it is not a Rhino model, or is cut short. Save it again.',
  noRenderMeshes:
    '{{file}}: its surfaces have no render meshes. In Rhino, switch a viewport to Shaded and save again without "Save small".',
});

/** The `cause` of `refusal.damaged`. */
export const damageMessages = defineMessages('damage', {
  unreadable: 'it cannot be read as {{format}}',
  vertexPosition: 'a vertex has no valid position',
  placement: 'the part "{{part}}" has no valid position, rotation or scale',
  notNumber: 'it has "{{word}}" in place of a number',
  attributeLengths: 'the attributes of a mesh differ in length',
  vertexIndex: 'a face names a vertex that does not exist',
  noKeyframes: 'an animation has no keyframes',
  jsonDepth: 'its description is nested too deeply',
  brokenReference: '{{from}} refers to {{to}}, which does not exist',
  emptyItem: '{{item}} has no data',
  accessorType: 'an accessor has no valid count or type',
  accessorLength: 'an accessor is longer than its data',
  bufferRange: 'it refers to data beyond the end of a buffer',
  partCycle: 'a part contains itself',
  dracoCutShort: 'a Draco mesh is cut short',
  dracoMetadata: "a Draco mesh's metadata is nested too deeply",
  compressedMesh: 'a compressed mesh cannot be unpacked',
  compressedArray: 'a compressed array cannot be unpacked',
  arrayLength: 'an array is shorter than it says',
  arrayCount: 'an array does not have as many numbers as it says',
  valueType: 'a value has an unknown type',
  recordDepth: 'its records are nested too deeply',
  recordPlace: 'a record is longer than its place',
  recordLength: 'a record is longer than it says',
  recordNesting: 'its records are not nested properly',
  recordNotOpen: 'it closes a record that is not open',
  faceVertex: 'the face on line {{line}} names vertex {{index}}, which does not exist',
  faceUv: 'the face on line {{line}} names texture coordinate {{index}}, which does not exist',
  faceNormal: 'the face on line {{line}} names normal {{index}}, which does not exist',
  facetCorners: 'the facet that ends on line {{line}} has fewer than three corners',
  tooFewNumbers: 'line {{line}} ("{{text}}") needs {{least}} numbers',
});

export const warningMessages = defineMessages('importWarning', {
  unlikelySize: 'The model measures {{metres}} m, which is unlikely for a product. Its unit may be wrong.',
  severalScenes: 'The file has {{scenes}} scenes. Only its main one is used.',
  otherModel: '{{file}} is another model. Upload it by itself.',
  unknownExtension: 'The extension {{extension}} is not supported, and is left out.',
  fileMissing: 'The file {{file}} was not found.',
  translucency:
    'Light shining through the material "{{material}}" (diffuse transmission) is not shown on the web or in AR.',
  textureMissing: 'The texture {{file}} is missing.',
  textureUnusable: 'The texture {{texture}} is left out: {{cause}}. Save it as PNG or JPEG.',
  unusedMaps: '"{{material}}" has maps that glTF has no place for, which are left out: {{files}}.',
  unusedEmbeddedMaps: '"{{material}}" has embedded maps that glTF has no place for, which are left out.',
  simplifiedMaps:
    '"{{material}}" mixes, adjusts or computes its maps in a way that only its renderer can. Its main image or colour is shown as it is. For the exact look, bake it to textures.',
  materialFileMissing: 'The material file {{file}} is missing.',
  materialFileEmpty: 'The material file "{{file}}" has no materials in it.',
  materialFileCut: 'The material file "{{file}}" is cut short, so its last material may be wrong. Export it again.',
  mayBeCutShort:
    '{{file}} may be cut short: it has fewer faces than the rest of the file suggests. If parts are missing, download or export it again.',
  dataAfterEnd: '{{file}} has more data after its last face, which is left out. If parts are missing, export it again.',
  materialMissing: 'The material "{{material}}" is not in the material file, and is plain grey.',
  noRenderMesh:
    'Objects with no render mesh are left out ({{objects}}). In Rhino, switch a viewport to Shaded and save again without "Save small".',
});

export const leftOutMessages = defineMessages('leftOut', {
  camerasAndLights: 'Cameras and lights in the file are left out.',
  rhinoNonSurfaces: 'Curves, points, notes and lights in the file are left out.',
  animationLayers: 'Animation layers after the first in the file are left out.',
  vertexColours: 'Vertex colours on textured parts in the file are left out.',
  linesAndPoints: 'Loose lines and points in the file are left out.',
  freeForm: 'Free-form curves and surfaces in the file are left out.',
  nurbs: 'NURBS surfaces and curves in the file are left out.',
});

/** One for each of `CONVENTIONS`. */
export const conventionMessages = defineMessages('convention', {
  hidden: 'Objects that the file hides are left out: {{names}}.',
  levelsOfDetail: 'Coarser copies of parts (levels of detail) are left out: {{names}}.',
  collisionHulls: 'Collision shapes for game engines are left out: {{names}}.',
  inwardFaces: 'Faces that were inside out are turned to match their normals, in: {{names}}.',
  colourAlpha: 'The clear pixels of these colour textures are see-through: {{names}}.',
  directXNormals: 'These normal maps are named as DirectX maps, so their green is turned over: {{names}}.',
  udimTiles: 'These textures are numbered as UDIM tiles, so each tile has its own image: {{names}}.',
  blenderMetal: 'These materials are written as Blender writes metal, so they are metal: {{names}}.',
  blackVertexColours: 'Vertex colours that are all black are left out, in: {{names}}.',
  spareImages: 'These images stand in for textures whose names match no file: {{names}}.',
});

/** In place of the name of a texture that has none. */
export const unnamedTextureMessages = defineMessages('unnamedTexture', {
  ofMaterial: 'in the {{slot}} slot of the material "{{material}}"',
  ofUnnamedMaterial: 'in the {{slot}} slot of material number {{number}}',
  unused: 'number {{number}}, which no material uses,',
});
