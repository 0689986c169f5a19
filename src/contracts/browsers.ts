/** The oldest browsers that docs/viewer.md names, as targets of a build. */
export const SHOPPERS_BROWSERS = ['safari15', 'ios15', 'chrome93', 'edge93', 'firefox119'];
