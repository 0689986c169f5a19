export { replayStep as default } from './steps';
