// Blend shapes as glTF's morph targets.
import type { Document, Node, Primitive } from '@gltf-transform/core';
import { createAccessor } from '../../geometry/primitives';
import { faceNormals, firstDuplicates, normalise, type Triangles } from '../../geometry/triangles';
import type { Clip } from './animations';
import type { Piece } from './geometry';
import { inputsOf, type FbxObject, type FbxScene } from './objects';
import { AT_REST, type Moment } from './transforms';
import { arrayOf, childrenNamed, type FbxRecord } from './tree';

interface Shape {
  name: string;
  record: FbxRecord;
  /** The channel's percentage at which this shape is whole. */
  percent: number;
  /** Blender gives each moved vertex a percentage of its own. */
  shares?: ArrayLike<number>;
}

/** One slider. With in-betweens, it passes through several shapes. */
export interface Channel {
  /** In the order of their percentages. */
  shapes: Shape[];
  percent: number;
  /** What an animation curve names. */
  object: FbxObject;
  property: string;
}

function channelOf({ fromBlender }: FbxScene, deformer: FbxObject, object: FbxObject): Channel {
  const { record, properties } = object;
  // Maya puts the deformer's name first.
  const name = object.name.startsWith(`${deformer.name}.`) ? object.name.slice(deformer.name.length + 1) : object.name;
  const targets = inputsOf(object, 'Geometry');
  const full = arrayOf(record, 'FullWeights');
  const perVertex = targets.length === 1 && (fromBlender || full.length > 1);
  const shapes = targets
    .map((target, at): Shape => ({
      name: name || target.name,
      record: target.record,
      percent: (!perVertex && full[at]) || (100 * (at + 1)) / targets.length,
      shares: perVertex && fromBlender ? full : undefined,
    }))
    .toSorted((a, b) => a.percent - b.percent);
  for (const shape of shapes.slice(0, -1)) shape.name += ` ${Math.round(shape.percent)}%`;
  const percent = new Map(properties).has('DeformPercent')
    ? properties.number('DeformPercent')
    : arrayOf(record, 'DeformPercent')[0];
  return { shapes, percent: percent || 0, object, property: 'DeformPercent' };
}

/** Up to version 7.1, shapes are in the mesh, and their percentages are among its or its model's properties. */
export function channelsOf(scene: FbxScene, model: FbxObject, geometry: FbxObject): Channel[] {
  const own = childrenNamed(geometry.record, 'Shape').map((record): Channel => {
    const name = String(record.values[0]);
    const object = model.properties.has(name) ? model : geometry;
    return {
      shapes: [{ name, record, percent: 100 }],
      percent: object.properties.number(name) ?? 0,
      object,
      property: name,
    };
  });
  const connected = inputsOf(geometry, 'Deformer')
    .filter(({ kind }) => kind === 'BlendShape')
    .flatMap((deformer) => inputsOf(deformer, 'Deformer').map((channel) => channelOf(scene, deformer, channel)));
  return (connected.length ? connected : own).filter(({ shapes }) => shapes.length);
}

/** A weight for each shape. A slider blends the two shapes on either side of it, and goes on past the last. */
export function weightsOf(channels: Channel[], moment: Moment): number[] {
  return channels.flatMap(({ shapes, object, property, percent: rest }) => {
    const [percent] = moment(object, property, [rest, 0, 0]);
    const stops = [...new Set([0, ...shapes.map((shape) => shape.percent)])].toSorted((a, b) => a - b);
    const above = stops.findIndex((stop) => stop > percent);
    const next = above < 0 ? stops.length - 1 : Math.max(1, above);
    const from = stops[next - 1]!;
    const to = stops[next]!;
    const share = (percent - from) / (to - from) || 0;
    return shapes.map((shape) => (shape.percent === to ? share : shape.percent === from ? 1 - share : 0));
  });
}

export function animateWeights(node: Node, channels: Channel[], clips: Clip[]): void {
  const rest = weightsOf(channels, AT_REST);
  for (const clip of clips.filter((each) => channels.some(({ object }) => each.moves(object)))) {
    clip.reserve(rest.length);
    clip.addTrack(
      node,
      'weights',
      clip.bake((moment) => weightsOf(channels, moment)),
      rest,
    );
  }
}

/** A shape's moves for each vertex of a piece. `entries` has each vertex's place in the shape's lists, or -1. */
function offsetsOf({ record, shares }: Shape, name: string, entries: Int32Array): Float32Array {
  const values = arrayOf(record, name);
  const offsets = new Float32Array(entries.length * 3);
  entries.forEach((entry, vertex) => {
    for (let axis = 0; entry >= 0 && axis < 3; axis++)
      offsets[vertex * 3 + axis] = (values[entry * 3 + axis]! * (shares?.[entry] ?? 100)) / 100 || 0;
  });
  return offsets;
}

/** Gives how the normals turn when the vertices move. Most tools write none, and the shading would not follow. */
function normalTurner({ indices, attributes }: Triangles): (moves: Float32Array) => Float32Array {
  const { POSITION, NORMAL } = attributes;
  const streams = [POSITION, NORMAL!].map((values) => ({ values, width: 3 }));
  // Vertices that differ only in their UVs turn together.
  const twins = firstDuplicates(streams, POSITION.length / 3);
  const normalsAt = (positions: Float32Array): Float32Array => {
    const faces = faceNormals({ indices, attributes: { POSITION: positions } });
    const sums = new Float32Array(positions.length);
    indices.forEach((vertex, corner) => {
      for (let axis = 0; axis < 3; axis++) sums[twins[vertex]! * 3 + axis]! += faces[corner - (corner % 3) + axis]!;
    });
    return normalise(sums);
  };
  const rest = normalsAt(POSITION);
  return (moves) => {
    const moved = normalsAt(POSITION.map((value, at) => value + moves[at]!));
    return moves.map((_, at) => {
      const twin = twins[Math.floor(at / 3)]! * 3 + (at % 3);
      return moved[twin]! - rest[twin]!;
    });
  };
}

export function addTargets(document: Document, primitive: Primitive, piece: Piece, channels: Channel[]): void {
  const { mesh, sources } = piece;
  if (!sources) return;
  const turnsOf = normalTurner(mesh);
  const entryOf = new Int32Array(sources.reduce((highest, source) => Math.max(highest, source), 0) + 1);
  for (const shape of channels.flatMap(({ shapes }) => shapes)) {
    const moved = arrayOf(shape.record, 'Indexes');
    entryOf.fill(-1);
    for (let entry = 0; entry < moved.length; entry++) entryOf[moved[entry]!] = entry;
    const entries = new Int32Array(sources).map((source) => entryOf[source]!);
    const moves = offsetsOf(shape, 'Vertices', entries);
    const given = offsetsOf(shape, 'Normals', entries);
    primitive.addTarget(
      document
        .createPrimitiveTarget(shape.name)
        .setAttribute('POSITION', createAccessor(document, 3, moves))
        .setAttribute('NORMAL', createAccessor(document, 3, given.some(Boolean) ? given : turnsOf(moves))),
    );
  }
}
