import type { Generated } from 'kysely';

declare module '../../platform/database/tables' {
  interface Tables {
    /** Files that were granted an upload and belong to no model yet. */
    staged_files: {
      id: string;
      company_id: string;
      model_id: string;
      /** Of an upload in parts, whose `granted_bytes` are exact. Until it is finished, this is its `model_id` too. */
      upload_id: string | null;
      path: string;
      granted_bytes: Generated<number>;
      created_at: Time;
    };
  }
}
