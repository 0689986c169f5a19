import { action, makeObservable, observableRef, runInAction } from 'mobx';
import { editMessages } from './messages';
import { InvalidInput } from './validation';

export interface Step<T> {
  /** The id of the command that led to this state. */
  command: string;
  /** Its arguments, for telling the user what the step was. */
  args?: Record<string, unknown>;
  state: T;
}

const MAX_STEPS = 500;

/** Undo and redo over immutable snapshots, so that no edit needs an inverse. */
export class History<T> {
  steps: readonly Step<T>[] = [];
  /** How many of the steps are in effect. */
  position = 0;

  constructor(private initial: T) {
    makeObservable(this, {
      steps: observableRef,
      position: observableRef,
      push: action,
      rewrite: action,
      undo: action,
      redo: action,
      jump: action,
    });
  }

  get current(): T {
    return this.stateAt(this.position);
  }

  get canUndo(): boolean {
    return this.position > 0;
  }

  get canRedo(): boolean {
    return this.position < this.steps.length;
  }

  stateAt(position: number): T {
    return this.steps[position - 1]?.state ?? this.initial;
  }

  push(command: string, state: T, args?: Step<T>['args']): void {
    if (state === this.current) return;
    const steps = [...this.steps.slice(0, this.position), { command, state, ...(args && { args }) }];
    if (steps.length > MAX_STEPS) this.initial = steps.shift()!.state;
    this.steps = steps;
    this.position = steps.length;
  }

  /** Merges the steps that `work` pushes into one. If it fails, the history is restored. */
  async group<R>(command: string, work: () => R | Promise<R>): Promise<R> {
    const { initial, steps, position } = this;
    const collapse = (state?: T): void =>
      runInAction(() => {
        Object.assign(this, { initial, steps, position });
        if (state !== undefined) this.push(command, state);
      });
    try {
      const result = await work();
      collapse(this.current);
      return result;
    } catch (error) {
      collapse();
      throw error;
    }
  }

  /** Changes every state, the undone ones too. */
  rewrite(change: (state: T) => T): void {
    this.initial = change(this.initial);
    this.steps = this.steps.map((step) => ({ ...step, state: change(step.state) }));
  }

  undo(): void {
    if (this.canUndo) this.position--;
  }

  redo(): void {
    if (this.canRedo) this.position++;
  }

  /** Undoes or redoes until this many steps are in effect. */
  jump(position: number): void {
    if (!Number.isInteger(position) || position < 0 || position > this.steps.length)
      throw new InvalidInput(editMessages.noStep({ step: position, steps: this.steps.length }));
    this.position = position;
  }
}
