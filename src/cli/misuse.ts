/** The command line is wrong, not a file. It ends with the usage and exit code 2. */
export class Misuse extends Error {}
