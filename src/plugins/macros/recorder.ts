import { action, compareStructural, makeObservable, observableRef } from 'mobx';
import type { SceneDocument } from '../../contracts/document';
import {
  COMMANDS,
  readSlice,
  token,
  type Disposable,
  type Execution,
  type Fields,
  type Resolve,
  type Scene,
} from '../../core';
import { I18N, MESSAGES, OPEN_MODEL } from '../../services';
import { materialsOnScreen } from '../materials/api';
import { show } from '../variants/model';
import { ENDINGS, MACRO_ACTIONS, type MacroStep } from './contract/macro';
import { filesOfStep } from './step-files';

interface Entry {
  step: MacroStep;
  modelId: string;
  scene: Scene;
  /** The document after the step. If that is undone, the step is left out. */
  document: SceneDocument;
}

/** It goes on when another model is opened. */
interface Recording {
  entries: readonly Entry[];
}

function isInEffect({ scene: { history }, document }: Entry): boolean {
  return (
    document === history.stateAt(0) || history.steps.slice(0, history.position).some(({ state }) => state === document)
  );
}

/** Whether this command has just given the model other 3D data, as a split or another unit does. No step can repeat that. */
function madeSource({ history, source }: Scene, command: string): boolean {
  const { steps, position } = history;
  const isNew = !history.stateAt(position - 1).variants.some((variant) => variant.source === source);
  return isNew && steps[position - 1]?.command === command;
}

const SHOW = show.id;
/** Any other headless action runs edits, which are recorded in its place. */
const RECORDED = [SHOW, ...MACRO_ACTIONS.anywhere];

/** Prefers a unique name, since an index would mean something else on another model. */
function nameFor(wanted: unknown, all: { key: number | string; name: string }[]): unknown {
  const name = all.find(({ key }) => String(key) === String(wanted))?.name;
  return name && all.filter((each) => each.name === name).length === 1 ? name : wanted;
}

/** Whether `step` makes `earlier` redundant, as when a slider is moved twice. */
function replaces(step: MacroStep, earlier: MacroStep): boolean {
  const targetOf = ({ command, args = {} }: MacroStep): unknown => [
    command,
    Object.keys(args),
    args.material,
    args.variant,
  ];
  return /\.(set|show|save|resize)$/.test(step.command) && compareStructural(targetOf(step), targetOf(earlier));
}

/** Records the commands that change the open model. */
export class Recorder implements Disposable {
  recording: Recording | undefined = undefined;
  private observer?: Disposable;
  private variant = 0;

  constructor(private readonly get: Resolve) {
    makeObservable<Recorder, 'record'>(this, {
      recording: observableRef,
      start: action,
      dispose: action,
      record: action,
      asOneStep: action,
    });
  }

  get steps(): MacroStep[] {
    if (!this.recording) return [];
    const all = this.recording.entries.filter(isInEffect).map(({ step }) => step);
    const isEnding = ({ command }: MacroStep): boolean => ENDINGS.some((each) => each === command);
    // Only a last step may publish.
    return all.filter((step, at) => !all[at + 1] || !(isEnding(step) || replaces(all[at + 1]!, step)));
  }

  /** The models that hold the files which the steps name. */
  get filesFrom(): string[] {
    const entries =
      this.recording?.entries.filter((entry) => isInEffect(entry) && filesOfStep(this.get, entry.step).length) ?? [];
    return [...new Set(entries.map(({ modelId }) => modelId))];
  }

  start(scene: Scene): void {
    this.recording = { entries: [] };
    this.variant = scene.variant;
    this.observer = this.get(COMMANDS).observe((execution) => this.record(execution));
  }

  /** Ties the entries from `first` on to the latest undo step, after the history has grouped them into it. */
  asOneStep(first: number): void {
    if (!this.recording) return;
    this.recording = {
      entries: this.recording.entries.map((entry, at) =>
        at < first ? entry : { ...entry, document: entry.scene.document },
      ),
    };
  }

  dispose(): void {
    this.observer?.dispose();
    this.recording = undefined;
  }

  /** Another model opens on a variant of its own, whichever the macro has shown. */
  private stepsInto(scene: Scene): MacroStep[] {
    if (this.recording!.entries.at(-1)?.scene === scene) return [];
    const shown = this.steps.findLast(({ command }) => command === SHOW)?.args?.index ?? scene.variant;
    return shown === scene.variant ? [] : [{ command: SHOW, args: { index: scene.variant } }];
  }

  private record({ command, given, args: all }: Execution): void {
    const { scene, id: modelId = '' } = this.get(OPEN_MODEL);
    if (!scene) return;
    const previousVariant = this.variant;
    this.variant = scene.variant;
    if (madeSource(scene, command.id)) {
      const { t } = this.get(I18N);
      this.get(MESSAGES).show('warning', t('macros.leftOut', { command: t(command.id) }));
    }
    // A quiet save is part of another command.
    if (command.kind === 'action' && (!RECORDED.includes(command.id) || given.quiet)) return;
    // Keep the selection in the step. Any other context is computed again on each model.
    const args: Fields = Object.fromEntries(
      Object.entries(all).filter(([name, value]) => value !== undefined && (name in given || command.choices?.[name])),
    );
    if (args.variant === previousVariant) delete args.variant;
    if ('material' in args)
      args.material = nameFor(
        args.material,
        materialsOnScreen(this.get).map(({ id, name }) => ({ key: id, name })),
      );
    if ('part' in args) args.part = nameFor(args.part, [...scene.facts.parts, ...scene.facts.groups]);
    // A toggle would flip a model that is already as wanted, so the value that it led to is recorded.
    const target = typeof all.variant === 'number' ? all.variant : scene.variant;
    const outcome = command.kind === 'edit' && command.outcome?.((slice) => readSlice(scene.document, slice, target));
    const step = outcome
      ? { command: outcome.command, args: { ...args, ...outcome.args } }
      : { command: command.id, ...(Object.keys(args).length > 0 && { args }) };
    const added = [...this.stepsInto(scene), step].map((each) => ({
      step: each,
      modelId,
      scene,
      document: scene.document,
    }));
    this.recording = { entries: [...this.recording!.entries, ...added] };
  }
}

export const RECORDER = token<Recorder>('macros.recorder');
