import type { Generated } from 'kysely';
import type { Role } from '../../../contracts/access';
import type { Job } from '../../../contracts/job';
import type { Plan } from '../../../contracts/plans';

/** JSON as text, times as milliseconds since 1970 and flags as 0 or 1: the same in SQLite and PostgreSQL. */
export type Json = string;
export type Time = number;
export type Flag = 0 | 1;

/** A feature adds its own tables and columns to these interfaces, from its `tables.ts`. */
export interface Tables {
  secrets: { name: string; value: string };
  pool_users: {
    sub: string;
    email: string;
    name: string;
    salt: string;
    sealed_verifier: string;
    confirmed: Flag;
    /** Zero until the user proves that the mailbox is theirs. A copied invitation or a Facebook account is no proof. */
    email_verified: Flag;
    /** Set while the password is one that the user must replace. */
    temporary_until: Time | null;
    created_at: Time;
  };
  pool_authenticators: {
    sub: string;
    /** A secret that the user was shown, until a code proves that their app has it. */
    sealed_offer: string | null;
    sealed_secret: string | null;
    enabled: Generated<Flag>;
    /** The 30-second time step of the last accepted code. */
    used_step: Generated<number>;
    /** Wrong codes since the last right one. */
    failures: Generated<number>;
    locked_until: Generated<Time>;
  };
  pool_codes: { sub: string; purpose: 'confirm' | 'recover'; code_hash: string; expires_at: Time };
  pool_challenges: { id: string; sub: string | null; state: Json; expires_at: Time };
  /** Wrong passwords. `source` is the id of one `Source`, or a kind of them. */
  pool_failures: { sub: string; source: string; failures: number; locked_until: Time; expires_at: Time };
  pool_callers: { sub: string; caller_hash: string; expires_at: Time };
  pool_sign_ups: { sub: string; caller_hash: string; expires_at: Time };
  pool_links: { provider: string; subject: string; sub: string };
  pool_sessions: { id: string; sub: string; token_hash: string; created_at: Time; expires_at: Time };
  companies: CompaniesTable;
  members: { sub: string; company_id: string; email: string; name: string; role: Role; created_at: Time };
  preferences: { sub: string; key: string; value: Json };
  /** Files that were granted an upload and belong to no model yet. */
  staged_files: {
    id: string;
    company_id: string;
    model_id: string;
    path: string;
    granted_bytes: Generated<number>;
    created_at: Time;
  };
  models: ModelsTable;
  releases: ReleasesTable;
  jobs: JobsTable;
}

export interface JobsTable {
  id: string;
  company_id: string;
  model_id: string;
  kind: string;
  payload: Json;
  state: Job['state'];
  attempts: number;
  leased_until: Time;
  step: string;
  progress: number;
  error: string | null;
  warnings: Json;
  created_at: Time;
}

export interface CompaniesTable {
  id: string;
  name: string;
  plan: Plan;
  /** The onboarding answers. */
  profile: Json;
  storage_bytes: number;
  model_count: number;
  created_at: Time;
}

export interface ModelsTable {
  id: string;
  company_id: string;
  name: string;
  search_text: string;
  categories: Json;
  colours: Json;
  /** An `Upload`. */
  upload: Json;
  uploaded_bytes: number;
  /** A `Source`, once the upload is converted. */
  source: Json | null;
  document: Json;
  revision: number;
  release_id: string | null;
  /** The revision that is live as a whole, or -1. It is here so that an index can list the models with unpublished changes. */
  released_revision: number | null;
  created_at: Time;
  updated_at: Time;
  updated_by: string;
  /** Who last saved the draft. A delete or a restore changes only `updated_by`. */
  saved_by: string | null;
  /** How many warnings the readiness audit last gave. */
  audit_warnings: Generated<number>;
}

export interface ReleasesTable {
  id: string;
  model_id: string;
  revision: number;
  document: Json;
  manifest: Json;
  created_at: Time;
}
