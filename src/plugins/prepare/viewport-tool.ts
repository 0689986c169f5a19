import { autorun, reaction } from 'mobx';
import { Disposables, WORKSPACE, type Disposable, type Resolve } from '../../core';
import type { Stage } from '../../stage';
import type { ViewportTool } from '../viewport/api';
import { CHOICE } from './choice';
import { listenForParts, listenForPicks } from './gestures';
import { Highlight } from './highlight';
import { StagePieces } from './stage-pieces';

/** Pieces are chosen on the product at rest. The function that it returns lets its animation go on. */
function holdStill({ player }: Stage): () => void {
  const { index = null, playing } = player ?? {};
  player?.select(null);
  return () => {
    if (index === null || player?.index !== null || !player.clips[index]) return;
    player.select(index);
    if (playing) player.play();
  };
}

function showChoice(stage: Stage, get: Resolve, pieces: StagePieces): Disposable {
  const choice = get(CHOICE);
  const owned = new Disposables();
  function follow(highlight: Highlight, wanted: () => { part: number; shown: Iterable<number> } | undefined): void {
    function update(): void {
      const { part, shown = [] } = wanted() ?? {};
      if (part === undefined || !stage.model || !pieces.shownParts.includes(part)) highlight.hide();
      else highlight.show(pieces.of(part, choice.by), shown, pieces.toWorld(part));
    }
    stage.addEventListener('shape', update);
    owned.add(() => stage.removeEventListener('shape', update));
    owned.add(highlight);
    owned.add(autorun(update));
  }
  owned.add(holdStill(stage));
  follow(new Highlight(stage, '#0a84ff', 0.7), () =>
    choice.chosen.size ? { part: choice.part!, shown: choice.chosen } : undefined,
  );
  follow(
    new Highlight(stage, '#ffb020', 0.4),
    () => choice.pointed && { part: choice.pointed.part, shown: [choice.pointed.piece] },
  );
  owned.add(listenForPicks(stage, get, pieces));
  return owned;
}

/** It lives as long as one source is on screen, and so does a choice of pieces. */
const choosePieces: ViewportTool = (stage, get) => {
  const choice = get(CHOICE);
  const pieces = new StagePieces(stage, get(WORKSPACE).scene!);
  const clicks = listenForParts(stage, get, pieces);
  let shown: Disposable | undefined;
  const stop = reaction(
    () => choice.active,
    (active) => {
      shown?.dispose();
      shown = active ? showChoice(stage, get, pieces) : undefined;
    },
  );
  choice.update({ piecesOf: (part, by) => pieces.of(part, by) });
  return {
    dispose() {
      stop();
      clicks.dispose();
      shown?.dispose();
      choice.restart({ active: false, part: undefined });
      choice.update({ piecesOf: undefined });
    },
  };
};

export default choosePieces;
