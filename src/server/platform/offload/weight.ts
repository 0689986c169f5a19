/** JSON with this many values is parsed and validated in some 20 ms, even if each of them is wrong. */
export const LIGHT_VALUES = 5000;
const CHARACTERS_PER_VALUE = 50;

/** Whether data holds few values and little text. It stops counting at the limit. */
export function isLight(data: unknown, maxValues = LIGHT_VALUES): boolean {
  let room = maxValues;
  function fits(value: unknown): boolean {
    room -= typeof value === 'string' ? 1 + value.length / CHARACTERS_PER_VALUE : 1;
    if (room < 0) return false;
    if (typeof value !== 'object' || !value) return true;
    return (Array.isArray(value) ? value : Object.values(value)).every(fits);
  }
  return fits(data);
}
