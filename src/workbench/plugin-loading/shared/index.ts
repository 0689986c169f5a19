// The workbench's own instances, for outside plugins. A package that the bundler can trim is reached through a file of
// its own, so that what only plugins may want of it lands in a lazy chunk, and not in the sign-in page's.
import * as mobxReact from 'mobx-react-lite';
import React from 'react';
import ReactDom from 'react-dom';
import jsxRuntime from 'react/jsx-runtime';
import { MessageError } from '../../../contracts/message';
import type { SHARED_IN_BROWSER } from '../../../contracts/outside-plugin';
import { hostMessages } from '../../../core';

const SHARED: Record<string, () => unknown> = {
  'plinth/plugin': () => import('../../../plugin-api'),
  'plinth/plugin/ui': () => import('../../../plugin-api/ui'),
  zod: () => import('./zod'),
  mobx: () => import('./mobx'),
  'mobx-react-lite': () => mobxReact,
  react: () => React,
  'react/jsx-runtime': () => jsxRuntime,
  'react-dom': () => ReactDom,
  '@fluentui/react-components': () => import('./fluent'),
  '@griffel/react': () => import('./griffel'),
  three: () => import('./three'),
} satisfies Record<(typeof SHARED_IN_BROWSER)[number], unknown>;

const asked = new Map<string, unknown>();

export function share(name: string): unknown {
  if (!SHARED[name]) throw new MessageError(hostMessages.notShared({ name }));
  if (!asked.has(name)) asked.set(name, SHARED[name]());
  return asked.get(name);
}
