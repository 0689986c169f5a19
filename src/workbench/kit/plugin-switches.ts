import { z } from 'zod';
import type { Plugin, PluginHost } from '../../core';
import { definePreference } from '../../services';

/** The plugins that the user has switched off, in their own workbench. */
export const pluginsOff = definePreference({ key: 'plugins.off', schema: z.array(z.string()), fallback: [] });

/** Defines a plugin without which a user could not get back to switch it on. */
export const defineEssentialPlugin = (plugin: Plugin): Plugin => Object.assign(plugin, { essential: true });

export const isEssential = ({ known }: PluginHost, wanted: string): boolean =>
  known.some(({ id, plugin, outside }) => id === wanted && !outside && plugin !== undefined && 'essential' in plugin);
