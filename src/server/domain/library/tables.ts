export {};

declare module '../../platform/database/tables' {
  interface ModelsTable {
    deleted_at: number | null;
    /** The release that was live when the model was deleted, and is again when it is restored. */
    deleted_release_id: string | null;
  }
}
