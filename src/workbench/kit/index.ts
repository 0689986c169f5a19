// What plugins may use of the workbench.
export * from './buttons';
export * from './CommitInput';
export * from './contributions';
export * from './edit-controls';
export * from './file-picking';
export * from './forms';
export * from './hooks';
export * from './labels';
export * from './layout';
export * from './navigation';
export * from './PlainPage';
export * from './StatusBadge';
export * from './use-edit';
