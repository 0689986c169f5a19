import { runInAction } from 'mobx';
import { z } from 'zod';
import { describeIssues } from '../../contracts/issues';
import type { Message } from '../../contracts/message';
import { joined } from '../../contracts/messages';
import {
  argumentsOf,
  commandMessages,
  COMMANDS,
  defineAction,
  InvalidInput,
  isReserved,
  KEYMAP,
  PLUGINS,
  type Command,
  type Fields,
  type Resolve,
} from '../../core';
import { Handled, I18N, MESSAGES, signedIn } from '../../services';
import { inDock, pickFiles, saveFile } from '../../workbench/kit';
import {
  addBinding,
  callSchema,
  NO_CHANGES,
  readKeymapFile,
  restoreDefaults,
  ruleOf,
  ruleSchema,
  normaliseRule,
  removeBinding,
} from './changes';
import { USER_KEYS } from './user-keys';
import { FILTERS, VIEW, type View } from './view';

const show = (get: Resolve, change: Partial<View>): void => void runInAction(() => Object.assign(get(VIEW), change));

/** Validates the given arguments only. Missing ones are allowed, since the palette asks for them. */
export function faultIn(command: Command, args: Fields = {}): Message | undefined {
  const issues = argumentsOf(command).safeParse(args).error?.issues ?? [];
  const issue = issues.find(({ path: [name] }) => name === undefined || name in args);
  return issue && describeIssues([issue]);
}

function requireCommand(get: Resolve, id: string, args?: Fields): Command {
  const command = get(COMMANDS).find(id);
  if (!command) throw new InvalidInput(commandMessages.notFound({ id }));
  const fault = faultIn(command, args);
  if (fault) throw new InvalidInput(joined.about({ subject: id, cause: fault }));
  return command;
}

async function confirm(get: Resolve, id: string): Promise<void> {
  const { t } = get(I18N);
  const { changes, fault } = get(USER_KEYS).state;
  if (!fault && !changes.added.length && !changes.removed.length) return;
  const question = { title: t(`${id}.question`), text: t('keymap.lost'), accept: t(id), dangerous: true };
  if (!(await get(MESSAGES).confirm(question))) throw new Handled(t('error.cancelled'));
}

export const open = defineAction({
  id: 'keymap.open',
  when: [inDock],
  run(_, get) {
    show(get, { sheet: false });
    return get(COMMANDS).execute('panel.focus', { panel: 'keymap' });
  },
});

export const sheet = defineAction({
  id: 'keymap.sheet',
  when: [signedIn],
  run: (_, get) => show(get, { sheet: !get(VIEW).sheet }),
});

export const search = defineAction({
  id: 'keymap.search',
  args: z.object({ search: z.string(), filter: z.enum(FILTERS) }).partial(),
  hidden: true,
  run: (args, get) => show(get, args),
});

/** Asks the user for the keys. */
export const rebind = defineAction({
  id: 'keymap.rebind',
  args: callSchema.extend({ replacing: ruleSchema.shape.key.optional() }),
  when: [signedIn],
  choices: {
    command: (get) =>
      get(PLUGINS)
        .all('commands')
        .filter(({ hidden }) => !hidden)
        .map(({ id }) => ({ value: id, label: get(I18N).t(id) })),
  },
  run(rebinding, get) {
    requireCommand(get, rebinding.command);
    show(get, { rebinding });
  },
});

export const cancel = defineAction({
  id: 'keymap.cancel',
  hidden: true,
  run: (_, get) => show(get, { rebinding: undefined }),
});

/** With `exclusive`, other commands that have these keys are unbound. */
export const bind = defineAction({
  id: 'keymap.bind',
  args: ruleSchema.extend({ replacing: ruleSchema.optional(), exclusive: z.boolean().optional() }),
  hidden: true,
  when: [signedIn],
  async run({ replacing, exclusive, ...given }, get) {
    const keymap = get(KEYMAP);
    const rule = normaliseRule(given, keymap.apple);
    const command = requireCommand(get, given.command, given.args);
    const strokes = rule.key.split(' ');
    if (strokes.some(isReserved)) throw get(I18N).error('keymap.reserved');
    const displaced = exclusive ? keymap.clashes({ strokes, command, args: rule.args }).map(ruleOf) : [];
    if (replacing) displaced.push(normaliseRule(replacing, keymap.apple));
    await get(USER_KEYS).change((changes, defaults) =>
      addBinding(
        displaced.reduce((rest, other) => removeBinding(rest, other, defaults), changes),
        rule,
        defaults,
      ),
    );
    show(get, { rebinding: undefined });
  },
});

/** Without `key`, removes every key of the command with these arguments. */
export const unbind = defineAction({
  id: 'keymap.unbind',
  args: ruleSchema.partial({ key: true }),
  hidden: true,
  when: [signedIn],
  run: ({ key, ...call }, get) =>
    get(USER_KEYS).change((changes, defaults) => {
      const keys = key ? [key] : [...defaults, ...changes.added].map((rule) => rule.key);
      return keys.reduce(
        (rest, each) => removeBinding(rest, normaliseRule({ ...call, key: each }, get(KEYMAP).apple), defaults),
        changes,
      );
    }),
});

export const restore = defineAction({
  id: 'keymap.restore',
  args: callSchema,
  hidden: true,
  when: [signedIn],
  run: (call, get) => get(USER_KEYS).change((changes) => restoreDefaults(changes, call)),
});

export const reset = defineAction({
  id: 'keymap.reset',
  when: [signedIn],
  async run(_, get) {
    await confirm(get, 'keymap.reset');
    await get(USER_KEYS).replace(NO_CHANGES);
  },
});

export const exportKeys = defineAction({
  id: 'keymap.export',
  when: [signedIn],
  run(_, get) {
    const { changes, fault } = get(USER_KEYS).state;
    if (fault) throw new InvalidInput(fault);
    saveFile(new Blob([`${JSON.stringify(changes, null, 2)}\n`], { type: 'application/json' }), 'plinth-keymap.json');
    return changes;
  },
});

export const importKeys = defineAction({
  id: 'keymap.import',
  when: [signedIn],
  async run(_, get) {
    const [chosen] = await pickFiles({ accept: '.json,application/json', multiple: false });
    if (!chosen) return;
    const changes = await readKeymapFile(chosen.file, chosen.path, get(KEYMAP).apple);
    const waiting = changes.added.filter(({ command }) => !get(COMMANDS).find(command));
    for (const rule of changes.added) if (!waiting.includes(rule)) requireCommand(get, rule.command, rule.args);
    await confirm(get, 'keymap.import');
    await get(USER_KEYS).replace(changes);
    const names = [...new Set(waiting.map(({ command }) => command))].join(', ');
    get(MESSAGES).show(
      names ? 'warning' : 'success',
      get(I18N).t(names ? 'keymap.importedWithout' : 'keymap.imported', { names }),
    );
  },
});
