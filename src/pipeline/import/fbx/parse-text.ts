import { checkLimit } from '../../limits';
import { damagedFile, truncatedFile } from '../../refusal';
import { damageMessages } from '../messages';
import { MAX_RECORD_DEPTH, type FbxRecord, type FbxValue } from './tree';

/** What separates tokens, then one of: a string, a brace, a record's name with its colon, or a bare word. */
const TOKEN = /;[^\r\n]*|"([^"]*)"|([{}])|([A-Za-z_][\w|-]*)[ \t]*:|([^\s,;"{}]+)/g;

function wordValue(word: string): FbxValue {
  const number = Number(word);
  return Number.isNaN(number) || (Math.abs(number) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(word)) ? word : number;
}

export function parseText(path: string, text: string): FbxRecord {
  const open: FbxRecord[] = [{ name: '', values: [], children: [] }];
  let current: FbxRecord | undefined;
  let records = 0;
  for (const [, quoted, brace, name, word] of text.matchAll(TOKEN)) {
    if (name) checkLimit(path, 'records', ++records);
    if (name) open.at(-1)!.children.push((current = { name, values: [], children: [] }));
    else if (word) current?.values.push(wordValue(word));
    else if (quoted !== undefined) current?.values.push(quoted.replaceAll('&quot;', '"'));
    else if (brace === '{') {
      if (!current || open.push(current) > MAX_RECORD_DEPTH) throw damagedFile(path, damageMessages.recordNesting());
      current = undefined;
    } else if (brace) {
      if (open.length === 1) throw damagedFile(path, damageMessages.recordNotOpen());
      const closed = open.pop()!;
      // Version 7 writes an array as `Name: *count { a: 1,2,3 }`.
      if (String(closed.values[0]).startsWith('*') && closed.values.length === 1) {
        const numbers = Float64Array.from(closed.children[0]?.values ?? [], Number);
        Object.assign(closed, { values: [{ length: numbers.length, array: () => numbers }], children: [] });
      }
      current = undefined;
    }
  }
  if (open.length > 1) throw truncatedFile(path);
  return open[0]!;
}
