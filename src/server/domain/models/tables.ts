import type { Generated } from 'kysely';
import type { Colour } from '../../../contracts/conversion';
import type { SceneDocument } from '../../../contracts/document';
import type { Json } from '../../platform/database/json';
import type { Time } from '../../platform/database/tables';
import type { Source, Upload } from './records';

/** What plugins note on a model's row. Each adds its own, and writes them with `setPluginColumns`. */
export interface PluginColumns {}

export interface ModelsTable extends PluginColumns {
  id: string;
  company_id: string;
  name: string;
  search_text: string;
  categories: Json<string[]>;
  colours: Json<Colour[]>;
  upload: Json<Upload>;
  uploaded_bytes: number;
  /** Set once the upload is converted. */
  source: Json<Source> | null;
  document: Json<SceneDocument>;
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
  deleted_at: number | null;
  /** The release that was live when the model was deleted, and is again when it is restored. */
  deleted_release_id: string | null;
  /** When the uploads should next be counted, or cleared away. */
  uploads_due: number | null;
}

declare module '../../platform/database/tables' {
  interface Tables {
    models: ModelsTable;
  }
}
