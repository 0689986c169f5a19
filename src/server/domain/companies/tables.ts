import type { Generated } from 'kysely';
import type { Role } from '../../../contracts/access';
import type { Company, Onboarding } from '../../../contracts/company';
import type { Plan } from '../../../contracts/plans';
import type { Json } from '../../platform/database/json';
import type { Time } from '../../platform/database/tables';

/** What `companies.profile` holds: the onboarding answers, and what was edited since. */
export type Profile = Onboarding & Partial<Pick<Company, 'contactFirstName' | 'contactLastName' | 'phone'>>;

export interface CompaniesTable {
  id: string;
  name: string;
  plan: Plan;
  profile: Json<Profile>;
  storage_bytes: number;
  model_count: number;
  created_at: Time;
  /** The operator's limits for this company. Null leaves the plan's. */
  max_users: number | null;
  max_storage_bytes: number | null;
  max_models: number | null;
  /** The plan that it pays for, whatever the operator has set. */
  paid_plan: Plan | null;
  /** The specification gives it to the company and to its members' ID tokens. */
  stripe_customer_id: string | null;
  subdomain: string | null;
  frame_domains: Generated<Json<string[]>>;
}

declare module '../../platform/database/tables' {
  interface Tables {
    companies: CompaniesTable;
    members: { sub: string; company_id: string; email: string; name: string; role: Role; created_at: Time };
    preferences: { sub: string; key: string; value: Json };
    export_links: { token_hash: string; company_id: string; sub: string; expires_at: Time };
    /** Kept until no job or upload from before the deletion can still write a file for the company. */
    deleted_companies: { id: string; deleted_at: Time };
    /** The company that a user was removed from, until they join or found another. */
    removals: { sub: string; company_id: string; email: string };
    /** A company that a model was moved from. Shops' pages still name it. `company_id` has the model now. */
    former_owners: { former_id: string; model_id: string; company_id: string };
    /** The Cognito users that Plinth made for an invitation. One whose link was copied has an unverified address. */
    cognito_invitees: { sub: string; email: string };
    invitations: {
      company_id: string;
      email: string;
      name: string;
      role: Role;
      token_hash: string;
      created_at: Time;
      expires_at: Time;
    };
  }
}
