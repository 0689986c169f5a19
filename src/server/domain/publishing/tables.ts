import type { Generated } from 'kysely';

declare module '../../platform/database/tables' {
  interface Tables {
    /** A draft made into files that are not live. Its `stamp` is a hash of all that it was made from. */
    builds: { model_id: string; stamp: string; manifest: Json; findings: Json; created_at: Time };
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

  interface CompaniesTable {
    /** Counts the requests to change what is live, which orders them. */
    turn: Generated<number>;
  }
  interface ModelsTable {
    /** The latest build of the saved draft. */
    build_stamp: string | null;
    audited_at: Generated<Time>;
    /** The turns of the last request to put a release live, and of the last to take one down. A roll back is both. */
    published_turn: Generated<number>;
    withdrawn_turn: Generated<number>;
  }

  interface ReleasesTable {
    published_by: Generated<string>;
    /** Set by a roll back or by unpublishing. The files are kept, but not served. */
    withdrawn: Generated<Flag>;
    /** The indices of the variants that it left out while they had something unpublished. */
    held_back: Generated<Json>;
  }
}
