import { zipSync } from 'fflate';

/** The bytes of a text in which each character stands for one, such as a name in a code page. */
export const raw = (text) => Buffer.from(text, 'latin1');

/** A zip as Windows makes it: the names are these bytes, and nothing says in which code page. */
export function zipWithRawNames(files) {
  const entries = Object.entries(files).map(([name, content], at) => ({
    name,
    content: Buffer.from(content),
    placeholder: `${at}`.padEnd(name.length, '~'),
  }));
  const zip = Buffer.from(zipSync(Object.fromEntries(entries.map((each) => [each.placeholder, each.content]))));
  for (const { name, placeholder } of entries)
    for (const at of [zip.indexOf(placeholder), zip.lastIndexOf(placeholder)]) raw(name).copy(zip, at);
  return zip;
}

/** A zip in which the stored content of one file has a wrong byte. */
export function zipWithDamage(files, damaged) {
  const zip = Buffer.from(zipSync(files, { level: 0 }));
  zip[zip.indexOf(damaged) + damaged.length] ^= 1;
  return zip;
}
