/** How long an answer asks its caller to wait, in seconds or as a date. Zero if it does not say. */
export function retryAfterMs(headers: Headers): number {
  const value = headers.get('retry-after') ?? '';
  return Math.max(0, /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0;
}
