/** What the system, Node and the image library read. */
const SYSTEM_VARIABLE =
  /^(PATH|HOME|USERPROFILE|SYSTEMROOT|TMPDIR|TE?MP|TZ|LANG|LC_\w+|NODE_(ENV|OPTIONS|EXTRA_CA_CERTS|V8_COVERAGE|(DISABLE_)?COMPILE_CACHE)|SSL_CERT_(FILE|DIR)|(DY)?LD_\w+|MALLOC_\w+|UV_\w+|VIPS_\w+)$/i;

/** The system variables of this process's environment, plus any that is `needed`. */
export function environmentForChild(needed = (_name: string): boolean => false): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => SYSTEM_VARIABLE.test(name) || needed(name));
  return Object.fromEntries(kept) as Record<string, string>;
}
