export * from './contact-shadow';
export * from './effect';
export * from './lights';
export * from './model';
export * from './stage';
export * from './view';
