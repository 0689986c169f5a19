import type { Generated } from 'kysely';
import type { DraftFinding } from '../../../contracts/audit';
import type { Release } from '../../../contracts/release';
import type { Complaint } from '../../../pipeline/audit/rule';
import type { Json } from '../../platform/database/json';
import type { Flag, Time } from '../../platform/database/tables';

/** Its document is a pinned revision. */
export interface ReleasesTable {
  id: string;
  model_id: string;
  revision: number;
  manifest: Json<Release>;
  created_at: Time;
  published_by: Generated<string>;
  /** Set by a roll back or by unpublishing. The files are kept, but not served. */
  withdrawn: Generated<Flag>;
  /** The indices of the variants that it left out while they had something unpublished. */
  held_back: Generated<Json<number[]>>;
  /** The keys of stored slices that it lacks, because their plugins were off. */
  left_out: Json<string[]> | null;
}

/** A finding that an earlier release stored, with English texts and no code. */
type UncodedFinding = Omit<DraftFinding, 'code' | 'values' | 'remedyDetail'> & Complaint;

declare module '../../platform/database/tables' {
  interface Tables {
    releases: ReleasesTable;
    /** A draft made into files that are not live. Its `stamp` is a hash of all that it was made from. */
    builds: {
      model_id: string;
      stamp: string;
      manifest: Json<Release>;
      findings: Json<(DraftFinding | UncodedFinding)[]>;
      created_at: Time;
    };
    /** With a `stamp` it is a preview of that build. Without one it follows the saved draft. */
    review_links: {
      token: string;
      model_id: string;
      stamp: string | null;
      created_by: string;
      created_at: Time;
      expires_at: Time;
    };
  }
}

declare module '../companies/tables' {
  interface CompaniesTable {
    /** Counts the requests to change what is live, which orders them. */
    turn: Generated<number>;
  }
}

declare module '../models/tables' {
  interface ModelsTable {
    /** The latest build of the saved draft. */
    build_stamp: string | null;
    audited_at: Generated<Time>;
    /** The edition of the outside plugins' rules that it was, or is about to be, audited with. */
    audited_with: Generated<string>;
    /** The turns of the last request to put a release live, and of the last to take one down. A roll back is both. */
    published_turn: Generated<number>;
    withdrawn_turn: Generated<number>;
  }
}
