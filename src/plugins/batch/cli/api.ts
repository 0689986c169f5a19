// What other plugins' commands may use.
export { describeResult, followBatch } from './follow-batch';
export { importFile } from './import-catalogue';
