import { defineMessages } from '../define-messages';

export const csvMessages = defineMessages('csv', {
  empty: 'The file is empty.',
  tooManyLines: 'The file has more than {{limit, number}} lines. Split it, or leave columns out.',
  lineTooLong: 'The file has more than {{limit, number}} characters in a line. Split it, or leave columns out.',
  tooManyCells: 'The file has more than {{limit, number}} cells. Split it, or leave columns out.',
  unclosedQuote: 'Row {{row}} cannot be read: a quotation mark is opened and never closed.',
  unreadableRow: 'Row {{row}} cannot be read: {{cause}}.',
  noHeader: 'The file has no header row. It should name columns such as {{columns}}.',
  duplicateColumns: 'The columns {{columns, list}} mean the same. Keep one.',
  extraCells: 'Row {{row}} has more cells than the header. Put quotes around a cell that holds "{{delimiter}}".',
  notCsv:
    'This is neither an Excel workbook nor a CSV file. In your spreadsheet, choose Save As and then .xlsx, without a password.',
  twoSheets: 'The sheets {{sheets, list}} have the same columns. Keep one, and hide the others.',
  skuCutShort: 'the spreadsheet has cut the SKU short to {{cell}}. Format its column as text.',
  turnedIntoDate:
    'the spreadsheet has turned what was typed into the date {{cell}}. Format its column as text, and type it again.',
  errorValue: 'a formula failed and left {{cell}}. Correct it, or empty the cell.',
  notAChoice: '"{{cell}}" is not one of its choices. They are: {{choices}}.',
  notANumber: '"{{cell}}" is not a number. Write it like 1200 or 1.5.',
});
