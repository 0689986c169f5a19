import { defineViewer } from '../../viewer/kit';
import effect from './effect';

export default defineViewer({ slice: 'camera', effect });
