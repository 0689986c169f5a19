import { checkLimit } from '../../limits';

type Limit = Parameters<typeof checkLimit>[1];

/** Running totals against the limits. A few bytes of USD can ask for any amount of work, so each step is counted first. */
export class Budget {
  private readonly totals: Partial<Record<Limit, number>> = {};

  constructor(private readonly path: string) {}

  spend(limit: Limit, amount = 1): void {
    this.check(limit, amount);
    this.totals[limit] = (this.totals[limit] ?? 0) + amount;
  }

  /** For what is given back, such as a level of nesting or a working buffer. */
  check(limit: Limit, amount: number): void {
    checkLimit(this.path, limit, (this.totals[limit] ?? 0) + amount);
  }
}
