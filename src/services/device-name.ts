const KEY = 'plinth.deviceName';

/** Not `randomUUID`, which a page on plain HTTP lacks. */
const randomName = (): string => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));

/** This browser's random name, which outlasts signing out. Strangers cannot lock out a device that the pool knows. */
export function deviceName(): string | undefined {
  try {
    const name = localStorage.getItem(KEY) ?? randomName();
    localStorage.setItem(KEY, name);
    return name;
  } catch {
    // Storage is blocked or full. Signing in works without a name.
    return undefined;
  }
}
