import { defineAction } from '../../core';
import { VIEWPORT } from './api';

export const retry = defineAction({ id: 'viewport.retry', hidden: true, run: (_, get) => get(VIEWPORT).retry() });
