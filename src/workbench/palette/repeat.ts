import { action, makeObservable, observableRef } from 'mobx';
import {
  COMMANDS,
  defineAction,
  defineService,
  token,
  type Action,
  type Commands,
  type Disposable,
  type Execution,
} from '../../core';

/** The last command and the last edit that ran. */
class LastRun implements Disposable {
  command: Execution | undefined = undefined;
  edit: Execution | undefined = undefined;
  private readonly observing: Disposable;

  constructor(commands: Commands) {
    makeObservable<LastRun, 'note'>(this, { command: observableRef, edit: observableRef, note: action });
    this.observing = commands.observe((execution) => this.note(execution));
  }

  dispose(): void {
    this.observing.dispose();
  }

  private note(execution: Execution): void {
    const { command } = execution;
    // A hidden command is a part of a form or a gesture, and means nothing by itself.
    if (command.hidden || command === repeatCommand || command === repeatEdit) return;
    this.command = execution;
    if (command.kind === 'edit') this.edit = execution;
  }
}

const LAST_RUN = token<LastRun>('last-run');

export const lastRun = defineService({
  token: LAST_RUN,
  needs: { commands: COMMANDS },
  eager: true,
  create: ({ commands }) => new LastRun(commands),
});

/** Repeats only the arguments that the caller gave, so that it acts on the current selection. */
function repeat(kind: 'command' | 'edit'): Action {
  return defineAction({
    id: `repeat.${kind}`,
    when: [(get) => get(LAST_RUN)[kind] !== undefined || 'repeat.nothing'],
    run(_, get) {
      const { command, given } = get(LAST_RUN)[kind]!;
      return get(COMMANDS).execute(command.id, given);
    },
  });
}

export const repeatCommand = repeat('command');
export const repeatEdit = repeat('edit');
