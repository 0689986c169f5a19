// Writes a plugin's fields as the cells of a spreadsheet, and reads them back.
import type { z } from 'zod';
import type { Columns } from './columns';
import { csvMessages } from './csv/messages';
import { describeFields } from './fields';
import { plainDigits } from './length';
import { MessageError } from './message';
import { isReformatted, readText } from './reformatted';
import { fold } from './text';

export type Cell = string | number | null;

interface CellFormat {
  write(value: unknown): Cell;
  /** Gives `current` itself for a cell that a spreadsheet only reformatted. `typed` is set for a workbook. */
  read(cell: string, current: unknown, typed: boolean): unknown;
}

export interface PluginColumn extends CellFormat, Pick<Columns, 'slice' | 'edit'> {
  /** Unique among all columns. */
  key: `column ${string}`;
  field: string;
  title: string;
  /** The headers that import takes for it. */
  headers: string[];
  /** What an empty cell stands for. */
  blank: unknown;
  schema: z.ZodType;
}

/** Each value with its names. Export writes the first. */
type Choices = Map<unknown, string[]>;

const YES_OR_NO: Choices = new Map([
  [true, ['Yes', 'true', '1', 'on', 'x', 'evet', 'doğru', 'نعم']],
  [false, ['No', 'false', '0', 'off', 'hayır', 'yanlış', 'لا']],
]);

const TEXT: CellFormat = {
  write: (value) => String(value ?? ''),
  read(cell, current, typed) {
    const text = String(current ?? '');
    return isReformatted(text, cell, typed) ? text : readText(cell, text);
  },
};

const NUMBER: CellFormat = {
  write: (value) => (value ?? null) as Cell,
  read(cell, current) {
    const digits = plainDigits(cell);
    const number = /^[-+]?\d*\.?\d+(e[-+]?\d+)?$/i.test(digits) ? Number(digits) : Number.NaN;
    if (typeof current === 'number' && number.toPrecision(9) === current.toPrecision(9)) return current;
    // 1,200 may have a decimal comma, or a separator of thousands.
    if (Number.isNaN(number) || /^-?[1-9]\d{0,2},\d{3}$/.test(cell))
      throw new MessageError(csvMessages.notANumber({ cell }));
    return number;
  },
};

function oneOf(choices: Choices): CellFormat {
  const write = (value: unknown): string => choices.get(value)?.[0] ?? String(value ?? '');
  return {
    write,
    read(cell, current, typed) {
      if (cell === write(current)) return current;
      const found = [...choices].find(([, names]) => names.some((name) => fold(name) === fold(cell)));
      if (found) return found[0];
      if (isReformatted(write(current), cell, typed)) return current;
      throw new MessageError(csvMessages.notAChoice({ cell, choices: [...choices.keys()].map(write).join('; ') }));
    },
  };
}

function manyOf(choices: Choices): CellFormat {
  const one = oneOf(choices);
  const write = (value: unknown): string => ((value ?? []) as unknown[]).map(one.write).join('; ');
  return {
    write,
    read(cell, current, typed) {
      if (cell === write(current)) return current;
      const names = cell.split(/[;؛|\n]/).filter((name) => name.trim());
      return [...new Set(names.map((name) => one.read(name.trim(), undefined, typed)))];
    },
  };
}

export const columnKey = ({ key }: Columns['slice'], field: string): PluginColumn['key'] => `column ${key}.${field}`;

export function columnsOf(plugin: string, { slice, edit, fields, strings = {} }: Columns): PluginColumn[] {
  const described = describeFields(edit.args);
  const namesOf = (key: string, plain: string): string[] => [
    strings.en?.[key] ?? plain,
    ...Object.values(strings).flatMap((texts) => texts[key] ?? []),
  ];
  return fields.map((field) => {
    const { kind, options } = described.find(({ name }) => name === field)!;
    const label = `${plugin}.field.${field}`;
    const choices: Choices = new Map(
      options.map((option) => [option, [...namesOf(`${label}.${option}`, String(option)), String(option)]]),
    );
    const format = {
      text: TEXT,
      colour: TEXT,
      number: NUMBER,
      boolean: oneOf(YES_OR_NO),
      choice: oneOf(choices),
      choices: manyOf(choices),
    }[kind];
    const initial = slice.defaults[field];
    const blank = kind === 'choices' ? [] : kind === 'text' && typeof initial === 'string' ? '' : initial;
    const headers = namesOf(label, field);
    return {
      key: columnKey(slice, field),
      slice,
      edit,
      field,
      title: headers[0]!,
      headers,
      blank,
      schema: edit.args.shape[field] as z.ZodType,
      write: format.write,
      read(cell, current, typed) {
        if (cell) return format.read(cell, current, typed);
        return String(format.write(current) ?? '').trim() ? blank : current;
      },
    };
  });
}
