/** Raise it when the same input would give other files, so that the next Publish builds them anew. */
export const PIPELINE_VERSION = 6;
