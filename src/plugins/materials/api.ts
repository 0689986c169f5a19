import { action, makeObservable, observableRef } from 'mobx';
import { token, WORKSPACE, type Choice, type Fields, type Resolve } from '../../core';
import { I18N } from '../../services';
import { materials, shownMaterials, type ShownMaterial } from './model';

/** The material that the user picked last. It is not part of the document. */
export class Picked {
  id: string | undefined = undefined;

  constructor() {
    makeObservable(this, { id: observableRef, pick: action });
  }

  pick(id: string): void {
    this.id = id;
  }
}

export const PICKED = token<Picked>('materials.picked');

export function materialsOnScreen(get: Resolve): ShownMaterial[] {
  const { scene } = get(WORKSPACE);
  return scene ? shownMaterials(scene.read(materials), scene.facts) : [];
}

/** The picked material. If this variant lacks it, a part's separate copy of it, or else the first material. */
export function selectedMaterial(get: Resolve): ShownMaterial | undefined {
  const all = materialsOnScreen(get);
  const { id } = get(PICKED);
  return (
    all.find((each) => each.id === id) ?? all.find(({ source }) => source.key === Number.parseInt(id ?? '')) ?? all[0]
  );
}

export const materialLabel = (get: Resolve, { name, source }: ShownMaterial): string =>
  name || get(I18N).t('materials.unnamed', { number: source.key + 1 });

/** Spread into a command with a `material` argument: it then acts on the selected one, and offers the others. */
export const ON_SELECTED = {
  context: (get: Resolve): Fields => ({ material: selectedMaterial(get)?.id }),
  choices: {
    material: (get: Resolve): Choice[] =>
      materialsOnScreen(get).map((shown) => ({ value: shown.id, label: materialLabel(get, shown) })),
  },
};
