import type { Node, Scene } from '@gltf-transform/core';
import { identity, sceneOf } from '../../../geometry/surfaces';
import { createDocument } from '../../../io';
import { Refusal } from '../../../refusal';
import { checkAssembly } from '../../assembly';
import { importMessages } from '../../messages';
import { placeByMatrix } from '../../place-matrix';
import type { ParsedModel, Source } from '../../source';
import { Mesher } from '../mesher';
import { cadMessages } from '../messages';
import { Parts, type Finish } from '../parts';
import { guessedUpright } from '../up-axis';
import { Assembly, IS_STEP_NAME, type Part, type Use } from './assembly';
import { Bodies, type StyledBody, type Wanted } from './bodies';
import { StepFile } from './file';
import { MILLIMETRE, unitOf } from './placements';
import { finishWithin, isHiddenWithin, Styles } from './styles';
import { nameOf } from './values';

const usesOf = ({ roots }: Assembly): Use[] => roots.map((part) => ({ part, matrix: identity(), ids: [] }));

/** The file's own assembly first, and then that of each file which holds one of its parts. */
async function readAssemblies(source: Source, main: StepFile): Promise<Assembly[]> {
  const assemblies = new Map([[source.path, new Assembly(main)]]);
  for (const { parts } of assemblies.values())
    for (const part of parts) {
      if (!part.external) continue;
      const opened = IS_STEP_NAME.test(part.external) && (await source.open(part.external, part.file.path));
      if (!opened) source.warnMissing(part.external, cadMessages.partFileMissing);
      else if (opened.path !== part.file.path)
        part.uses = usesOf(
          assemblies.getOrInsertComputed(opened.path, (path) => new Assembly(new StepFile(path, opened.bytes))),
        );
    }
  return [...assemblies.values()];
}

/** The bodies that each file must give. */
function wantedBodies(uses: Use[], wanted = new Map<StepFile, Map<number, Wanted>>()): typeof wanted {
  for (const { part } of uses) {
    for (const body of part.bodies)
      wanted.getOrInsert(part.file, new Map()).getOrInsert(body.id, { ...body, name: part.name, uses: 0 }).uses++;
    wantedBodies(part.uses, wanted);
  }
  return wanted;
}

export async function readStep(source: Source): Promise<ParsedModel> {
  const main = new StepFile(source.path, source.bytes);
  const assemblies = await readAssemblies(source, main);
  const roots = usesOf(assemblies[0]!);
  checkAssembly<Partial<Part>>(
    source.path,
    { uses: roots },
    ({ uses = [], bodies = [] }) => [...uses.map(({ part }) => part), ...bodies.slice(1).map(() => ({}))],
    () => 0,
  );
  const wanted = wantedBodies(roots);
  const hasCurves = assemblies.some((each) => each.hasCurves);
  const hasPoints = assemblies.some((each) => each.hasPoints);
  if (hasPoints && !hasCurves && !wanted.size && !main.all(/SOLID/).length)
    throw new Refusal(importMessages.pointCloud({ file: source.name }));
  if (hasPoints || hasCurves) source.warnLeftOut('linesAndPoints');

  const shapes = [...(wanted.get(main)?.values() ?? [])].map(({ representation }) => representation);
  const metresPerUnit = [...shapes, ...roots.flatMap(({ part }) => part.representations)]
    .values()
    .map((id) => unitOf(main, id))
    .find(Boolean);
  const scale = MILLIMETRE / (metresPerUnit ?? MILLIMETRE);
  const styles = new Map<StepFile, Styles>();
  const stylesOf = (file: StepFile): Styles => styles.getOrInsertComputed(file, () => new Styles(file));
  const meshed = await Mesher.run(source, async (mesher) => {
    const all = new Map<StepFile, Map<number, StyledBody>>();
    for (const [file, bodies] of wanted)
      all.set(file, await new Bodies(source, file, stylesOf(file), mesher, scale).mesh(bodies.values()));
    return all;
  });

  const parts = new Parts(source, createDocument());
  async function add(
    parent: Node | Scene,
    { part, matrix, ids }: Use,
    from: StepFile,
    above: Set<number>,
    inherited?: Finish,
  ): Promise<void> {
    const { file, name, bodies } = part;
    const own = stylesOf(file);
    const path = new Set([...(file === from ? above : []), ...ids, ...part.representations]);
    const ofUse = own.rulesOf(...ids);
    const frames = bodies.length ? [] : part.representations;
    const outer = parts.createNode(name, isHiddenWithin(ofUse, path));
    parent.addChild(outer);
    const node = placeByMatrix(
      parts.document,
      outer,
      [...matrix].map((value, at) => (at >= 12 && at < 15 ? value * scale : value)),
    );
    const override = finishWithin(ofUse, path);
    const finish = override ?? finishWithin(own.rulesOf(...frames), path) ?? inherited;
    for (const { id, representation } of bodies) {
      const body = meshed.get(file)!.get(id);
      if (!body) continue;
      const rules = own.rulesOf(...part.representations.slice(0, 1), representation, id);
      const base = override ?? finishWithin(rules, path) ?? finish ?? {};
      const label = (bodies.length > 1 && nameOf(file.values(id)[0])) || name;
      const finishOf = (paint: number): Finish => finishWithin(body.rules[paint] ?? [], path) ?? base;
      node.addChild(await parts.place(label, body, finishOf, isHiddenWithin(rules, path)));
    }
    for (const use of part.uses) await add(node, use, file, path, finish);
  }
  for (const use of roots) await add(sceneOf(parts.document), use, main, new Set());
  return { document: parts.document, metresPerUnit, ...guessedUpright(main.header) };
}
