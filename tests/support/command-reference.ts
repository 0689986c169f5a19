// Writes docs/commands.md from what the plugins declare.
import { z } from 'zod';

const INTRODUCTION = `# Commands

\`npm run reference\` writes this page from the code.

The palette, keys, macros and \`window.plinth.execute(id, arguments)\` all run these commands. An **edit** changes the open model as one undo step, and also takes \`variant\`: an index, or \`"all"\`. Any other command is an action. Arguments are JSON, lengths are metres, and \`?\` marks one that may be left out. \`mod\` is Ctrl, or Cmd on a Mac.`;

/** Longer lists of values are counted. `window.plinth.commands()` has them all. */
const MOST_VALUES = 16;
const UNBOUNDED = Number.MAX_SAFE_INTEGER;

export const schemaOf = (args) => z.toJSONSchema(args, { io: 'input', unrepresentable: 'any' });

function rangeOf({ minimum, exclusiveMinimum, maximum, exclusiveMaximum }) {
  const least = minimum > -UNBOUNDED ? minimum : undefined;
  const most = maximum < UNBOUNDED ? maximum : undefined;
  const short = (number) => Number(number.toPrecision(10));
  if (least !== undefined && most !== undefined) return ` ${short(least)} to ${short(most)}`;
  const bounds = { '≥': least, '>': exclusiveMinimum, '≤': most, '<': exclusiveMaximum };
  return Object.entries(bounds)
    .map(([sign, bound]) => (bound === undefined ? '' : ` ${sign} ${short(bound)}`))
    .join('');
}

function typeOf(schema) {
  const branches = schema.anyOf ?? schema.oneOf;
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (branches) return branches.map(typeOf).join(' or ');
  if (values?.length > MOST_VALUES) return `one of ${values.length} values`;
  if (values) return values.map((value) => `\`${JSON.stringify(value)}\``).join(', ');
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(', ')}]`;
  if (schema.type === 'array') return `list of ${typeOf(schema.items ?? {})}`;
  if (schema.properties) return `{ ${Object.keys(schema.properties).join(', ')} }`;
  if (schema.type === 'string') return schema.pattern?.startsWith('^#') ? '`#rrggbb`' : (schema.format ?? 'text');
  return `${[schema.type ?? 'any'].flat().join(' or ')}${rangeOf(schema)}`;
}

function argumentsOf({ args }) {
  const { properties = {}, required = [] } = schemaOf(args);
  return Object.entries(properties)
    .map(([name, schema]) => `\`${name}${required.includes(name) ? '' : '?'}\`: ${typeOf(schema)}`)
    .join('<br>');
}

export function commandReference(plugins, english) {
  const bindings = plugins.flatMap(({ keys = [] }) => keys);
  const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  const rowOf = (command) => {
    const keys = bindings.filter((binding) => binding.command.id === command.id).map(({ key }) => `\`${key}\``);
    const title = `${english[command.id]}${command.kind === 'edit' ? ' (edit)' : ''}`;
    return row([`\`${command.id}\``, title, argumentsOf(command), [...new Set(keys)].join(' ')]);
  };
  const sections = plugins
    .filter(({ commands }) => commands?.length)
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, commands }) =>
      [
        `## ${id}\n`,
        row(['Command', 'Title', 'Arguments', 'Keys']),
        row(Array(4).fill('---')),
        ...commands.map(rowOf),
      ].join('\n'),
    );
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}
