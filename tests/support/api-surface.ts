// The types of `plinth/plugin` as flat lines, and which differences between two such lists break a plugin.
import { join } from 'node:path';
import { getCombinedModifierFlags, ModifierFlags } from 'typescript/ast';
import { API, SymbolFlags, TypeFormatFlags } from 'typescript/sync';
import { ROOT } from './server';

const ENTRIES = { 'plinth/plugin': 'index', 'plinth/plugin/ui': 'ui', 'plinth/plugin/testing': 'testing' };
const DEEPEST = 5;
const TEXT = TypeFormatFlags.NoTruncation | TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

const isOwn = (symbol) => symbol.declarations.some(({ path }) => !path.includes('node_modules'));
const isPublic = (symbol) =>
  isOwn(symbol) &&
  !(getCombinedModifierFlags(symbol.declarations[0].resolve()) & ModifierFlags.NonPublicAccessibilityModifier);

/**
 * By path, such as `Panel.dock` or `defineEdit(0).id`: `gives` where the plugin supplies the value and `gets` where
 * Plinth does, then its type. What may be left out has `undefined` in its type.
 */
export function apiSurface() {
  using compiler = new API({ cwd: ROOT });
  const fileOf = (name) => join(ROOT, `src/plugin-api/${name}.ts`);
  const { options } = compiler.parseConfigFile(join(ROOT, 'tsconfig.json'));
  const { checker } = compiler
    .createProgram(Object.values(ENTRIES).map(fileOf), { ...options, types: [] })
    .getProject();
  const lines = {};
  const exportedTypes = new Map();
  const values = [];

  for (const [entry, name] of Object.entries(ENTRIES)) {
    for (const alias of checker.getExportsOfModule(checker.getSymbolOfSourceFile(fileOf(name)))) {
      const symbol = alias.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      const isType = symbol.flags & SymbolFlags.Type;
      lines[`${entry} ${alias.name}`] = `gets ${isType ? 'type' : 'value'}`;
      if (isType) exportedTypes.set(symbol, alias.name);
      else if (alias.name !== 'API_VERSION') values.push([alias.name, checker.getTypeOfSymbol(symbol)]);
    }
  }

  const membersOf = (type) => (type.isUnionType() ? type.getTypes().flatMap(membersOf) : [type]);
  const namesake = (type) =>
    [...exportedTypes.keys()].find(
      (symbol) =>
        [type.getAliasSymbol(), type.getSymbol()].includes(symbol) || checker.getDeclaredTypeOfSymbol(symbol) === type,
    );

  /** Describes what lies within a type, and returns its own text. */
  function describe(path, type, side, depth, declared = false) {
    const named = !declared && namesake(type);
    if (named) {
      const name = exportedTypes.get(named);
      if (name === 'Token') return note(`${path}<>`, type.getAliasTypeArguments()[0], side, depth) && name;
      if (!lines[name]) note(name, checker.getDeclaredTypeOfSymbol(named), side, 0, true);
      return name;
    }
    if (type.isUnionType() && (declared || !type.getAliasSymbol() || isOwn(type.getAliasSymbol())))
      return [...new Set(membersOf(type).map((each) => describe(path, each, side, depth)))].toSorted().join(' | ');
    if (checker.isArrayType(type)) return note(`${path}[]`, checker.getTypeArguments(type)[0], side, depth) && 'array';

    if (type.getSymbol()?.name === 'Promise')
      return note(`${path}<>`, checker.getAwaitedType(type), side, depth) && 'promise';
    if (/^(ComponentClass|FunctionComponent)$/.test(type.getSymbol()?.name)) return 'component';

    const signatures = type.getCallSignatures();
    const properties = type.getProperties().filter(isPublic);
    const internal = type.getSymbol()?.flags & SymbolFlags.Class && !declared;
    if (depth >= DEEPEST || internal || type.isTypeParameter() || !(signatures.length || properties.length))
      return checker.typeToString(type, undefined, TEXT).replace(/import\("[^"]*"\)\./g, '');
    const signature = signatures.at(-1);
    signature
      ?.getParameters()
      .forEach((parameter, at) =>
        note(`${path}(${at})`, checker.getTypeOfSymbol(parameter), side === 'gets' ? 'gives' : 'gets', depth + 1),
      );
    if (signature) note(`${path}()`, signature.getReturnType(), side, depth + 1);
    for (const each of properties) note(`${path}.${each.name}`, checker.getTypeOfSymbol(each), side, depth + 1);
    return signature ? 'function' : 'object';
  }

  function note(path, type, side, depth, declared = false) {
    // Set first, for a type that holds itself.
    lines[path] = side;
    return (lines[path] = `${side} ${describe(path, type, side, depth, declared)}`);
  }

  // A definition's own type is one that plugins supply, though `defineEdit` and its kind hand it back.
  for (const [symbol, name] of exportedTypes)
    if (/^(Plugin|Action|Edit|Slice|Service|Bake|AuditRule|Preference)$/.test(name))
      note(name, checker.getDeclaredTypeOfSymbol(symbol), 'gives', 0, true);
  for (const [name, type] of values) note(name, type, 'gets', 0);
  return Object.fromEntries(Object.entries(lines).toSorted(([a], [b]) => (a < b ? -1 : 1)));
}

const partsOf = (line) => ({ gives: line.startsWith('gives'), types: line.replace(/^\w+ /, '').split(' | ') });

export function apiBreaks(before, now) {
  const lost = Object.entries(before).flatMap(([path, line]) => {
    if (!now[path]) return `${path} is gone`;
    const old = partsOf(line);
    const { gives, types } = partsOf(now[path]);
    const empty = (type) => !gives && ['undefined', 'null'].includes(type);
    const narrowed = old.types.some((type) => !types.includes(type) && !empty(type));
    const emptied = types.some((type) => empty(type) && !old.types.includes(type));
    return narrowed || emptied ? `${path} was "${line}" and is "${now[path]}"` : [];
  });
  const demanded = Object.entries(now).filter(([path, line]) => {
    const { gives, types } = partsOf(line);
    const owner = /^(.+)(\.\w+|\(\d\))$/.exec(path)?.[1];
    return !before[path] && before[owner] && gives && !types.includes('undefined');
  });
  return [...lost, ...demanded.map(([path]) => `${path} is newly required`)];
}
