// What the workbench would ask about a table, as flags.
import { oneOf, UsageError } from '../../../cli/usage-error';
import type { Mapping } from '../../../contracts/mapping';
import { PHOTO_COLUMNS, PRODUCT_TYPES } from '../contract/table/meanings';

function answers<T>(flag: string, given: string[] = [], read: (answer: string) => T): Record<string, T> {
  return Object.fromEntries(
    given.map((text) => {
      const [, subject, answer] = /^(.+)=(.+)$/s.exec(text) ?? [];
      if (!subject || !answer) throw new UsageError(`--${flag} takes two things with = between them, not "${text}"`);
      return [subject.trim(), read(answer.trim())];
    }),
  );
}

/** By headers, values and SKUs as they were typed. */
export const mappingOf = ({
  column,
  value,
  photo,
}: Partial<Record<'column' | 'value' | 'photo', string[]>>): Mapping => ({
  columns: answers('column', column, (answer) => {
    const meaning = oneOf('column HEADER=', answer, [...PHOTO_COLUMNS.map((each) => each.toLowerCase()), 'none']);
    return PHOTO_COLUMNS.find((each) => each.toLowerCase() === meaning) ?? null;
  }),
  values: answers('value', value, (answer) => oneOf('value CATEGORY=', answer, PRODUCT_TYPES)!),
  photos: answers('photo', photo, (answer) => answer),
});
