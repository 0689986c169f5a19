import { definePlugin } from '../../core';

export default definePlugin({ id: 'room' });
