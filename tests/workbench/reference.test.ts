// What plugins, macros and scripts rely on may grow, but not shrink. `npm run reference` writes docs/commands.md and
// adds what is new to the snapshots. It accepts no break: for one that is meant, delete its lines from the snapshot.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { plugins } from '../../plugins.json';
import { argumentsOf } from '../../src/core';
import { VIEWPORT } from '../../src/plugins/viewport/api';
import builtin from '../../src/workbench/builtin';
import { apiBreaks, apiSurface } from '../support/api-surface';
import { commandReference, schemaOf } from '../support/command-reference';
import { schemaBreaks } from '../support/schema-breaks';
import { ROOT } from '../support/server';
import { TEXTS } from '../support/texts';

// The plugins are written for a browser, and are read here only for what they declare.
vi.hoisted(() => vi.stubGlobal('location', new URL('http://127.0.0.1')));

const MODULES = import.meta.glob('../../src/plugins/*/index.ts', { eager: true, import: 'default' });
const PLUGINS = [builtin, ...plugins.map((id) => MODULES[`../../src/plugins/${id}/index.ts`])];
const WRITING = process.env.npm_lifecycle_event === 'reference';

/** A snapshot has an entry a line, so that a change shows as the lines that it touches. */
function expectNoBreak(name, now, breaksOf) {
  const path = join(import.meta.dirname, 'snapshots', name);
  const lines = readFileSync(path, 'utf8').split(/\r?\n/).filter(Boolean);
  expect(breaksOf(Object.fromEntries(lines.map((line) => JSON.parse(line))), now)).toEqual([]);
  const entries = Object.entries(now).toSorted(([a], [b]) => (a < b ? -1 : 1));
  if (WRITING) writeFileSync(path, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  expect(WRITING || lines.length > 100).toBe(true);
}

const commandBreaks = (before, now) =>
  Object.entries(before).flatMap(([id, { kind, args }]) => {
    if (!now[id]) return `${id} is gone`;
    return kind === 'edit' && now[id].kind !== kind
      ? `${id} is no longer an edit`
      : schemaBreaks(args, now[id].args, id);
  });

it('still takes every command and argument of the snapshot', () => {
  const described = PLUGINS.flatMap(({ commands = [] }) => commands).map((command) => [
    command.id,
    { kind: command.kind, args: { ...schemaOf(argumentsOf(command)), $schema: undefined } },
  ]);
  expectNoBreak('commands.jsonl', Object.fromEntries(described), commandBreaks);
});

it('still has all of the plugin API of the snapshot', async () => {
  expectNoBreak('plugin-api.jsonl', apiSurface(), apiBreaks);
  expect((await import('../../src/plugin-api')).VIEWPORT).toBe(VIEWPORT);
});

it('has a current docs/commands.md, which `npm run reference` writes', () => {
  const path = join(ROOT, 'docs/commands.md');
  const current = commandReference(PLUGINS, TEXTS.en);
  if (WRITING) writeFileSync(path, current);
  expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n')).toBe(current);
});

describe('the comparison', () => {
  const number = z.number();
  const text = z.string();
  const breaksOf = (before, now) => schemaBreaks(schemaOf(before), schemaOf(now));

  it.each([
    ['a bound', number.max(1), number.max(2)],
    ['a new bound', number.min(0), number],
    ['a type', z.int(), number],
    ['a value', z.enum(['a']), z.enum(['a', 'b'])],
    ['a branch', text, z.union([text, number])],
    ['a pattern', text.regex(/a/), text],
    ['an argument', z.strictObject({}), z.strictObject({ a: text.optional() })],
    ['a demand', z.object({ a: text }), z.object({ a: text.optional() })],
    ['an item', z.array(z.object({ a: text.max(1) })), z.array(z.object({ a: text }))],
  ])('passes a schema that widens by %s, and fails the way back', (_, narrow, wide) => {
    expect(breaksOf(narrow, wide)).toEqual([]);
    expect(breaksOf(wide, narrow)).not.toEqual([]);
  });

  it.each([
    ['an export', {}, { 'plinth/plugin x': 'gets value' }],
    ['a field', { P: 'gives object' }, { P: 'gives object', 'P.x': 'gives string | undefined' }],
    ['a value', { 'P.x': 'gives "a"' }, { 'P.x': 'gives "a" | "b"' }],
    ['a promise', { 'f()': 'gets string | undefined' }, { 'f()': 'gets string' }],
  ])('passes an API that grows by %s, and fails the way back', (_, small, large) => {
    expect(apiBreaks(small, large)).toEqual([]);
    expect(apiBreaks(large, small)).toHaveLength(1);
  });

  it('fails a new demand on plugins, and a command that is gone', () => {
    expect(apiBreaks({ f: 'gets function' }, { f: 'gets function', 'f(0)': 'gives string' })).toHaveLength(1);
    expect(commandBreaks({ 'a.b': { args: {} } }, {})).toEqual(['a.b is gone']);
  });
});
