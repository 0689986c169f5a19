import { checkLimit } from '../limits';
import { damagedFile } from '../refusal';
import { damageMessages } from './messages';

/** A line of a text format: its first word in lower case, and the rest. */
export interface Statement {
  keyword: string;
  rest: string;
  line: number;
}

/** Takes any line ends, and lines continued by a backslash. Comment lines are skipped. */
export function* statementsOf(path: string, text: string): Generator<Statement> {
  let line = 0;
  let carried = '';
  for (const [, content = ''] of text.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g)) {
    line++;
    checkLimit(path, 'lineLength', carried.length + content.length);
    const own = content.trim();
    if (!carried && own.startsWith('#')) continue;
    if (own.endsWith('\\')) {
      carried += `${own.slice(0, -1)} `;
      continue;
    }
    const whole = (carried + own).trim();
    carried = '';
    if (!whole || whole.startsWith('#')) continue;
    const split = whole.search(/\s|$/);
    yield { keyword: whole.slice(0, split).toLowerCase(), rest: whole.slice(split).trimStart(), line };
  }
}

export function wordsOf({ rest }: Statement): string[] {
  const comment = rest.indexOf('#');
  const text = comment < 0 ? rest : rest.slice(0, comment).trimEnd();
  return text ? text.split(/\s+/) : [];
}

/** A number, also as exporters write it in countries with a decimal comma. */
export const numberOf = (word: string): number => Number(word.includes(',') ? word.replace(',', '.') : word);

/** The statement's numbers. With fewer than `least`, or a word that is no number, the file is refused. */
export function numbersOf(path: string, statement: Statement, least: number): number[] {
  const numbers = wordsOf(statement).map(numberOf);
  if (numbers.length >= least && numbers.every(Number.isFinite)) return numbers;
  const text = `${statement.keyword} ${statement.rest}`.slice(0, 60);
  throw damagedFile(path, damageMessages.tooFewNumbers({ line: statement.line, text, least }));
}
