export { selectNone } from './actions';
export { LIBRARY } from './library';
