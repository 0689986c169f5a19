import { action, compareStructural, makeObservable, observableRef } from 'mobx';
import type { SceneDocument } from '../../contracts/document';
import { MACRO_ACTIONS, ENDINGS, type MacroStep } from '../../contracts/macro';
import {
  COMMANDS,
  token,
  WORKSPACE,
  type Disposable,
  type Execution,
  type Fields,
  type Resolve,
  type Scene,
} from '../../core';
import { materialsOnScreen } from '../materials/api';

interface Entry {
  step: MacroStep;
  /** The document after the step. If that is undone, the step is left out. */
  document: SceneDocument;
}

interface Recording {
  scene: Scene;
  modelId: string;
  start: SceneDocument;
  entries: readonly Entry[];
}

/** The finishes' actions run edits, which are recorded in their place. */
const RECORDED = MACRO_ACTIONS.anywhere.filter((id) => !id.startsWith('finishes.'));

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
    const { scene, start, entries } = this.recording;
    const applied = new Set([start, ...scene.history.steps.slice(0, scene.history.position).map(({ state }) => state)]);
    const all = entries.filter(({ document }) => applied.has(document)).map(({ step }) => step);
    const isEnding = ({ command }: MacroStep): boolean => ENDINGS.some((each) => each === command);
    // Only a last step may publish.
    return all.filter((step, at) => !all[at + 1] || !(isEnding(step) || replaces(all[at + 1]!, step)));
  }

  start(scene: Scene, modelId: string): void {
    this.recording = { scene, modelId, start: scene.document, entries: [] };
    this.variant = scene.variant;
    this.observer = this.get(COMMANDS).observe((execution) => this.record(execution));
  }

  /** Ties the entries from `first` on to the latest undo step, after the history has grouped them into it. */
  asOneStep(first: number): void {
    if (!this.recording) return;
    const { scene, entries } = this.recording;
    const moved = entries.map((entry, at) => (at < first ? entry : { ...entry, document: scene.document }));
    this.recording = { ...this.recording, entries: moved };
  }

  dispose(): void {
    this.observer?.dispose();
    this.recording = undefined;
  }

  private record({ command, given, args: all }: Execution): void {
    const { scene, entries } = this.recording!;
    const previousVariant = this.variant;
    this.variant = scene.variant;
    if (this.get(WORKSPACE).scene !== scene) return;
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
    const step = { command: command.id, ...(Object.keys(args).length > 0 && { args }) };
    this.recording = { ...this.recording!, entries: [...entries, { step, document: scene.document }] };
  }
}

export const RECORDER = token<Recorder>('macros.recorder');
