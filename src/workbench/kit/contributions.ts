// What a plugin can add to the workbench, beside what the core knows.
import type { ComponentType } from 'react';
import type { Scope } from '../../contracts/access';
import type { Command, Condition, Fields, Resolve } from '../../core';

export type Icon = ComponentType<{ className?: string }>;
export type LazyComponent = () => Promise<{ default: ComponentType }>;

/** The two arrangements that ship. A route may name any other, and gets a saved layout of its own. */
export const PORTAL = 'portal';
export const EDITOR = 'editor';

/** Its title is the translation of `panel.{id}`. */
export interface Panel {
  id: string;
  dock: 'main' | 'left' | 'right' | 'bottom';
  /** A panel at the side starts in this arrangement: the editor by default. A main panel opens with its route. */
  arrangement?: string;
  /** Panels of one side and group start as tabs of one stack. */
  group?: string;
  /** Stands for the title where a stack is too narrow for all of its titles. */
  icon?: Icon;
  /** It shows only while its route does, as the result of a payment should. */
  transient?: boolean;
  /** It is there only while this holds, as a panel for one kind of product is. */
  when?: Condition;
  load: LazyComponent;
}

interface RouteBase {
  /** In react-router's syntax. */
  path: string;
  /** A list of scopes needs a session and any one of them. An empty list needs a session alone. */
  access: 'public' | 'guest' | readonly Scope[];
  /** Runs before the route shows, and may return a path to go to instead. */
  enter?(params: Record<string, string | undefined>, get: Resolve): string | void | Promise<string | void>;
}

/** A plain page, outside the dock. `title` is a translation key. */
export interface PageRoute extends RouteBase {
  title: string;
  page: LazyComponent;
}

/** Opens or focuses its panel in an arrangement of the dock: the portal by default. */
export interface PanelRoute extends RouteBase {
  panel: string;
  arrangement?: string;
  /** On a public route: the plain page that someone without a company gets in place of the dock. */
  visitorPage?: LazyComponent;
}

export type Route = PageRoute | PanelRoute;

/** A destination in the side menu, the toolbar and "Go to". It shows while the user may open its path. */
export interface Place {
  /** A translation key. With `{key}.about` too, the place gets a tile on the welcome page, titled `{key}.tile` if set. */
  title: string;
  path: string | ((get: Resolve) => string | undefined);
  icon: Icon;
  order: number;
  /** The side menu and the toolbar leave it out. */
  unlisted?: boolean;
  /** In the side menu's Account group, which only admins see, and in the account pages' own menu. */
  group?: 'account';
}

/** A button that runs a command. */
export interface Button {
  place: 'toolbar' | 'account' | 'side' | (string & {});
  command: Command;
  args?: Fields;
  icon: Icon;
  order: number;
  /** In the toolbar: only in this arrangement. */
  arrangement?: string;
  /** In the toolbar: with its title, and as the main action. */
  look?: 'labelled' | 'primary';
}

/** A component in a fixed spot: the toolbar's start, the status bar, or over everything, as a dialog is. */
export interface Widget {
  place: 'title' | 'status' | 'overlay';
  arrangement?: string;
  load: LazyComponent;
}

declare module '../../core/plugin' {
  interface Plugin {
    panels?: readonly Panel[];
    routes?: readonly Route[];
    places?: readonly Place[];
    buttons?: readonly Button[];
    widgets?: readonly Widget[];
  }
}

export const byOrder = (a: { order: number }, b: { order: number }): number => a.order - b.order;
