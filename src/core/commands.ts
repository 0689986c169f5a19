import { z } from 'zod';
import { MessageError, toMessage, type Message } from '../contracts/message';
import { argumentsOf, type Command, type Edit, type VariantArgument } from './command';
import { token, type Resolve } from './container';
import type { Disposable } from './lifecycle';
import { commandMessages } from './messages';
import type { PluginHost } from './plugin-host';
import { hasModel, WORKSPACE } from './scene';
import type { Fields } from './slice';
import { InvalidInput, validate } from './validation';

export interface CommandDescription {
  id: string;
  title: string;
  plugin: string;
  args: z.core.JSONSchema.JSONSchema;
}

/**
 * A command that ran. Replaying `args` repeats it exactly, and replaying `given` applies it to the current selection.
 */
export interface Execution {
  command: Command;
  /** The caller's arguments, validated. */
  given: Fields;
  /** `given`, plus what the command's `context` filled in. */
  args: Fields;
}

/** The single entry point for the palette, keys, panels and scripts: find, check conditions, validate, run. */
export class Commands {
  private readonly observers = new Set<(execution: Execution) => void>();

  constructor(
    private readonly plugins: PluginHost,
    private readonly get: Resolve,
    /** Gives the text of a command's title, or of a condition's reason. */
    private readonly messageFor: (key: string) => Message,
  ) {}

  find(id: string): Command | undefined {
    return this.plugins.all('commands').find((command) => command.id === id);
  }

  describe(): CommandDescription[] {
    return this.plugins.all('commands').map((command) => ({
      id: command.id,
      title: this.messageFor(command.id).message,
      plugin: this.plugins.ownerOf('commands', command),
      args: z.toJSONSchema(argumentsOf(command), { io: 'input', unrepresentable: 'any' }),
    }));
  }

  /** Why the command cannot run now, in the user's language; undefined when it can. */
  whyNot(command: Command): string | undefined {
    return this.refusalOf(command)?.message;
  }

  private refusalOf(command: Command): Message | undefined {
    try {
      for (const condition of [...(command.kind === 'edit' ? [hasModel] : []), ...(command.when ?? [])]) {
        const result = condition(this.get);
        if (result !== true) return this.messageFor(result);
      }
      return undefined;
    } catch (error) {
      return toMessage(error);
    }
  }

  execute<S extends z.ZodObject, R>(command: Command<S, R>, args?: z.input<S>): Promise<Awaited<R>>;
  execute(command: Command | string, args?: unknown): Promise<unknown>;
  async execute(wanted: Command | string, input: unknown = {}): Promise<unknown> {
    const execution = this.prepare(wanted, input);
    const { command, args } = execution;
    let result: unknown;
    if (command.kind === 'action') result = await command.run(args, this.get);
    else {
      const { variant, ...own } = args;
      this.get(WORKSPACE).scene?.commit(command, own, variant as VariantArgument);
    }
    this.notify(execution);
    return result;
  }

  /** Calls `observer` after each command succeeds, so an action is reported after the commands that it executed. */
  observe(observer: (execution: Execution) => void): Disposable {
    this.observers.add(observer);
    return { dispose: () => this.observers.delete(observer) };
  }

  /** Shows an edit without recording it. Executing an edit, or `endPreview`, ends the preview. */
  preview(edit: Edit, input: unknown): void {
    const { variant, ...own } = this.prepare(edit, input).args;
    this.get(WORKSPACE).scene?.preview(edit, own, variant as VariantArgument);
  }

  endPreview(): void {
    this.get(WORKSPACE).scene?.endPreview();
  }

  private notify(execution: Execution): void {
    for (const observer of this.observers) {
      try {
        observer(execution);
      } catch (error) {
        // The command succeeded, so an observer's error must not reach its caller.
        console.error(error);
      }
    }
  }

  private prepare(wanted: Command | string, input: unknown): Execution {
    const id = typeof wanted === 'string' ? wanted : wanted.id;
    const command = this.find(id);
    if (!command) throw new InvalidInput(commandMessages.notFound({ id }));
    const refusal = this.refusalOf(command);
    if (refusal) throw new MessageError(refusal);
    const args = Object.entries(validate(argumentsOf(command), input ?? {}, id));
    // As in JSON, an undefined argument counts as not given, so it must not clear a setting.
    const given = Object.fromEntries(args.filter(([, value]) => value !== undefined));
    return { command, given, args: { ...command.context?.(this.get), ...given } };
  }
}

export const COMMANDS = token<Commands>('commands');
