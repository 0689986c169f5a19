// Tables as spreadsheets save them.
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/universal';

/** Text in a code page that has one byte for each letter. */
export function inCodePage(text, encoding) {
  const bytes = Uint8Array.from({ length: 256 }, (_, at) => at);
  const letters = new TextDecoder(encoding).decode(bytes, { stream: true });
  return Buffer.from([...text].map((letter) => letters.indexOf(letter)));
}

const FAILED = 4_040_404;

function cellOf(value) {
  if (value instanceof Date) return { value, format: 'dd-mmm' };
  return value === '#N/A' ? FAILED : value;
}

/** An .xlsx file with a list of rows for each sheet. `#N/A` becomes a formula's error, as Excel stores one. */
export async function workbook(...sheets) {
  const written = writeWorkbook(
    sheets.map((rows, at) => ({ sheet: `S${at}`, data: rows.map((row) => row.map(cellOf)) })),
  );
  const parts = unzipSync(new Uint8Array(await (await written.toBlob()).arrayBuffer()));
  for (const [path, part] of Object.entries(parts))
    parts[path] = strToU8(strFromU8(part).replaceAll(`><v>${FAILED}</v>`, ' t="e"><f>NA()</f><v>#N/A</v>'));
  return zipSync(parts);
}

/** A workbook with changes to its XML, for what the writer cannot make. Each is `[from, to]`, in whichever part has it. */
export function withMarkup(file, ...changes) {
  const parts = Object.entries(unzipSync(file)).map(([path, part]) => [
    path,
    strToU8(changes.reduce((xml, [from, to]) => xml.replace(from, to), strFromU8(part))),
  ]);
  return zipSync(Object.fromEntries(parts));
}
