import { reaction } from 'mobx';
import { Box3, GridHelper, Vector3 } from 'three';
import { Disposables, type Disposable, type Resolve } from '../../core';
import { I18N, PREFERENCES } from '../../services';
import { Dimensions, formatLength, type Stage, type Units } from '../../stage';
import { onScreen, placeAt, styled } from '../../stage/overlay';
import { lengthUnit } from '../../workbench/kit';
import { VIEWPORT, type ViewportTool } from '../viewport/api';
import { createFigure } from './figure';
import { cellOf, showGizmo } from './gizmo';
import { figureHeight, TOOLS } from './tools';

const GRID_CELLS = 60;
const LABEL =
  'position:absolute;translate:-50% -150%;padding:3px 8px;border-radius:11px;white-space:nowrap;background:#46559b;color:#fff;font:600 12px/16px system-ui,sans-serif';

/** Calls `update` now and on each such event of the stage. */
function onStageEvent(stage: Stage, type: 'shape' | 'drawn', update: () => void, owned: Disposables): void {
  stage.addEventListener(type, update);
  owned.add(() => stage.removeEventListener(type, update));
  update();
}

/** A floor grid centred on the origin, which shows where the product stands. */
function showGrid(stage: Stage): Disposable {
  const grid = new GridHelper(GRID_CELLS, GRID_CELLS, '#46559b', '#9aa1b5');
  const owned = new Disposables();
  Object.assign(grid.material, { transparent: true, opacity: 0.45, depthWrite: false, toneMapped: false });
  stage.helpers.add(grid);
  onStageEvent(stage, 'shape', () => grid.scale.setScalar(cellOf(stage)), owned);
  owned.add(() => grid.removeFromParent().dispose());
  return owned;
}

function showFigure(stage: Stage, get: Resolve, height: number, caption: string): Disposable {
  const figure = createFigure();
  const label = styled('span', LABEL);
  const owned = new Disposables();
  const { bounds, view } = stage;
  const { orbit } = view;
  figure.scale.setScalar(height);
  stage.helpers.add(figure);
  stage.overlay.append(Object.assign(label, { textContent: caption }));
  onStageEvent(
    stage,
    'shape',
    () =>
      bounds
        .getCenter(figure.position)
        .setX(bounds.max.x + height * 0.26)
        .setY(bounds.min.y),
    owned,
  );
  onStageEvent(
    stage,
    'drawn',
    () => placeAt(label, onScreen(new Vector3(0, height, 0).add(figure.position), view.camera)),
    owned,
  );
  owned.add(get(VIEWPORT).suspend('shadows'));

  // Frame the product and the figure together.
  const both = new Box3().setFromObject(figure).union(bounds);
  onStageEvent(stage, 'shape', () => view.fit(both.setFromObject(figure).union(bounds), stage.wall), owned);
  view.flyToBox(both);
  owned.add(() => {
    figure.removeFromParent().dispose();
    label.remove();
    view.fit(bounds, stage.wall);
    view.jumpTo(orbit);
  });
  return owned;
}

const transformTools: ViewportTool = (stage, get) => {
  const tools = get(TOOLS);
  const i18n = get(I18N);
  const preferences = get(PREFERENCES);
  const owned = new Disposables();
  const units = (): Units => (['in', 'ft'].includes(preferences.get(lengthUnit)) ? 'imperial' : 'metric');

  /** Shows something while `wanted` returns its settings, and recreates it when they change. */
  function showWhile<T>(wanted: () => T | false | undefined, show: (settings: T) => Disposable): void {
    let shown: Disposable | undefined;
    const update = (settings: T | false | undefined): void => {
      shown?.dispose();
      shown = settings ? show(settings) : undefined;
      stage.invalidate();
    };
    owned.add(() => update(false));
    owned.add(reaction(wanted, update, { fireImmediately: true }));
  }

  showWhile(
    () => tools.grid,
    () => showGrid(stage),
  );
  showWhile(
    () => tools.gizmo && { gizmo: tools.gizmo, snap: tools.snap },
    ({ gizmo, snap }) => showGizmo(stage, get, gizmo, snap),
  );
  showWhile(
    () =>
      tools.dimensions && {
        units: units(),
        locale: i18n.language,
        names: [
          i18n.t('transform.field.width'),
          i18n.t('transform.field.height'),
          i18n.t('transform.field.depth'),
        ] as const,
      },
    (options) => new Dimensions(stage, options),
  );
  showWhile(
    () =>
      tools.figure && {
        height: preferences.get(figureHeight),
        caption: formatLength(preferences.get(figureHeight), units(), i18n.language),
      },
    ({ height, caption }) => showFigure(stage, get, height, caption),
  );
  return owned;
};

export default transformTools;
