import type { Node } from '@gltf-transform/core';
import type { OcctMesh } from 'occt-import-js';
import { METRES_IN } from '../../../../contracts/conversion';
import { product, sceneOf } from '../../../geometry/surfaces';
import type { Rgb } from '../../../images/colour';
import { createDocument } from '../../../io';
import { checkLimit } from '../../../limits';
import { damagedFile, Refusal } from '../../../refusal';
import { checkAssembly } from '../../assembly';
import { damageMessages, importMessages } from '../../messages';
import { placeByMatrix } from '../../place-matrix';
import type { ParsedModel, Source } from '../../source';
import { bodyOf, meshedFaces, type Body } from '../body';
import { Mesher } from '../mesher';
import { cadMessages } from '../messages';
import { Parts, type Finish } from '../parts';
import { guessedUpright } from '../up-axis';
import { IgesFile, realOf, textOf, type Entry } from './file';
import { flattened } from './flatten';
import {
  basesIn,
  finishOf,
  isContainer,
  isInstance,
  isSurface,
  matrixAt,
  matrixOf,
  membersOf,
  nameOf,
  TYPES,
  type Member,
} from './structure';

/** By the global section's flag, from 1. Flag 3 leaves the unit to its name. */
const UNITS: [string, number][] = [
  ['IN|INCH', METRES_IN.in],
  ['MM', METRES_IN.mm],
  ['', NaN],
  ['FT', METRES_IN.ft],
  ['MI', 1609.344],
  ['M', 1],
  ['KM', 1000],
  ['MIL', METRES_IN.in / 1000],
  ['UM', 1e-6],
  ['CM', METRES_IN.cm],
  ['UIN', METRES_IN.in / 1e6],
];

function unitOf({ globals }: IgesFile): number | undefined {
  const [flag, name = ''] = globals.slice(11);
  const named = UNITS.find(([names]) => names.split('|').includes(name.toUpperCase()));
  return UNITS[Number(flag) - 1]?.[1] || named?.[1] || undefined;
}

/** Surfaces that make one part: a solid, or the loose surfaces of a container that are placed and shown alike. */
interface Piece {
  members: Member[];
  body?: Body;
  finishes: (Finish | undefined)[];
}

/** What a container holds. */
interface Contents {
  containers: Member[];
  pieces: Piece[];
}

function contentsOf(members: Member[]): Contents {
  const surfaces = members.filter(({ entry }) => isSurface(entry));
  const alike = Map.groupBy(surfaces, ({ entry, matrix }) =>
    entry.type === TYPES.solid ? entry : [entry.hidden, entry.matrix, matrix].join(),
  );
  return {
    containers: members.filter(({ entry }) => isContainer(entry)),
    pieces: [...alike.values()].map((each) => ({ members: each, finishes: [] })),
  };
}

function checkLooseEntries(source: Source, file: IgesFile, roots: Entry[]): void {
  const entries = [...file.entries.values()];
  for (const entry of entries.filter(({ type }) => type === TYPES.file))
    source.warn(cadMessages.partFileMissing({ file: textOf(file.parameters(entry)[0]) }));
  const loose = roots.filter(
    (entry) => entry.type >= 100 && entry.type <= 130 && entry.type !== TYPES.matrix && !isSurface(entry),
  );
  const isPoints = ({ type, form }: Entry): boolean => type === 116 || (type === 106 && form < 10);
  if (entries.some(isSurface))
    return loose.some(({ isDependent }) => !isDependent) ? source.warnLeftOut('linesAndPoints') : undefined;
  const { name } = source;
  if (loose.length && loose.every(isPoints)) throw new Refusal(importMessages.pointCloud({ file: name }));
  if (loose.length) source.warnLeftOut('linesAndPoints');
}

export async function readIges(source: Source): Promise<ParsedModel> {
  const { path } = source;
  const file = new IgesFile(source);
  const members = new Map(file.entries.values().map((entry) => [entry, membersOf(file, entry)]));
  const held = new Set(members.values().flatMap((list) => list.map(({ entry }) => entry)));
  const bases = basesIn(file);
  const roots = [...file.entries.values()].filter((entry) => !held.has(entry) && !bases.has(entry.id));
  checkLooseEntries(source, file, roots);

  // A subfigure that nothing places is only a definition, unless there is nothing else.
  const shown = roots.filter((entry) => entry.type !== TYPES.subfigure);
  const tops = shown.some((entry) => isSurface(entry) || isInstance(entry)) ? shown : roots;
  const contents = new Map<Entry | undefined, Contents>();
  const inside = (entry?: Entry): Contents =>
    contents.getOrInsertComputed(entry, () =>
      contentsOf(entry ? members.get(entry)! : tops.map((top) => ({ entry: top }))),
    );
  checkAssembly<Entry | undefined>(
    path,
    undefined,
    (entry) => inside(entry).containers.map((each) => each.entry),
    () => 0,
  );
  const piecesIn = (entry?: Entry): Piece[] => [
    ...inside(entry).pieces,
    ...inside(entry).containers.flatMap((each) => piecesIn(each.entry)),
  ];
  const drawn = piecesIn();
  const pieces = new Set(drawn);
  const placed = new Set(pieces.values().flatMap((piece) => piece.members.map(({ entry }) => entry)));

  const text = flattened(file, placed);
  const shapes = await Mesher.run(source, async (mesher) => {
    const meshed = placed.size ? await mesher.mesh('iges', text) : new Map<string, OcctMesh[]>();
    if (!meshed) throw damagedFile(path, damageMessages.unreadable({ format: 'IGES' }));
    for (const piece of drawn)
      for (const { index } of piece.members.flatMap(({ entry }) => meshed.get(String(entry.id)) ?? []))
        checkLimit(path, 'triangles', mesher.count(index.array.length / 3));
    return meshed;
  });

  const unit = unitOf(file);
  for (const piece of pieces) {
    const owners = new Map(
      piece.members.flatMap(({ entry }) => (shapes.get(String(entry.id)) ?? []).map((mesh) => [mesh, entry] as const)),
    );
    const isLost = ({ entry }: Member): boolean => {
      const meshes = shapes.get(String(entry.id)) ?? [];
      return (
        !entry.hidden &&
        !bases.has(entry.id) &&
        meshedFaces(meshes) < Math.max(1, meshes.flatMap((mesh) => mesh.brep_faces).length)
      );
    };
    const lost = piece.members.find(isLost);
    if (lost) source.warn(cadMessages.facesMissing({ part: nameOf(file, lost.entry) || source.name }));
    const paints = new Map<string, number>();
    piece.body = bodyOf([...owners.keys()], METRES_IN.mm / (unit ?? METRES_IN.in), ({ color }, mesh) => {
      const entry = owners.get(mesh)!;
      const finish = color && mesh.brep_faces.length > 1 ? { colour: color as Rgb } : finishOf(file, entry);
      return paints.getOrInsertComputed(String(finish?.colour), () => piece.finishes.push(finish) - 1);
    });
  }

  const parts = new Parts(source, createDocument());
  function addNode(parent: Node, { entry, matrix }: Member, name: string): Node {
    const node = parts.createNode(name, entry.hidden && entry.type !== TYPES.subfigure);
    parent.addChild(node);
    return placeByMatrix(parts.document, node, product(matrixAt(file, matrix, entry), matrixOf(file, entry)));
  }
  async function fill(node: Node, container?: Entry, inherited: Finish = {}): Promise<void> {
    const { pieces: own, containers } = inside(container);
    for (const { members: list, body, finishes } of own) {
      if (!body!.shapes.size) continue;
      const [first] = list as [Member];
      const name = (own.length > 1 && list.length === 1 && nameOf(file, first.entry)) || node.getName();
      addNode(node, first, name).addChild(
        await parts.place(name, body!, (paint) => finishes[paint] ?? inherited, false),
      );
    }
    for (const member of containers)
      await fill(
        addNode(node, member, nameOf(file, member.entry) || node.getName()),
        member.entry,
        finishOf(file, member.entry) ?? inherited,
      );
  }
  const root = parts.createNode(textOf(file.globals[0]));
  sceneOf(parts.document).addChild(root);
  await fill(root);

  // A model may be drawn at a scale, such as 1 to 10.
  const scale = realOf(file.globals[10]);
  return {
    document: parts.document,
    metresPerUnit: unit && unit / (scale > 1e-6 && scale < 1e6 ? scale : 1),
    ...guessedUpright([...file.sections.S.slice(0, 100), ...file.globals.slice(2, 4)].join()),
  };
}
