import { action, compareStructural, computed, makeObservable, observableRef, reaction } from 'mobx';
import { panelsOf, stacksOf, type Layout } from '../../contracts/layout';
import { Disposables, type Disposable, type PluginHost, type Resolve } from '../../core';
import type { Preference, Preferences, Translator } from '../../services';
import { PORTAL, type Panel, type PanelRoute } from '../kit/contributions';
import type { DockState, Side } from '../kit/docking';
import { NARROW } from '../kit/hooks';
import type { Navigation } from '../kit/navigation';
import { findRoute } from '../routing/rules';
import { withAbsent } from './absent-panels';
import { withMoved, neighbourOf, withResized, withSplit } from './layout-moves';
import { overcrowds, withRoom, type Room } from './layout-room';
import {
  withAdded,
  asOneStack,
  withFocused,
  filterPanels,
  restoreLayout,
  savedLayoutSchema,
  withMaximisedToggled,
  type SavedLayout,
} from './layout-tree';

/** The share of the dock that one press of a resizing key moves. */
const RESIZE_STEP = 0.04;
const MIRRORED: Partial<Record<Side, Side>> = { left: 'right', right: 'left' };

const savedLayout = (arrangement: string): Preference<SavedLayout | null> => ({
  key: `layout.${arrangement}`,
  schema: savedLayoutSchema.nullable(),
  fallback: null,
});

/** Which panels are where. It follows the route, and keeps one layout for each user and arrangement. */
export class Dock implements DockState, Disposable {
  layout: Layout = null;
  /** Panels in the order that they were last brought forward. */
  recent: readonly string[] = [];
  /** The panel that should get the keyboard focus next. */
  focusRequest: string | undefined = undefined;
  /** Undefined until the dock is drawn, and on a narrow screen, which shows one stack whatever the layout is. */
  room: Room | undefined = undefined;
  private readonly disposables = new Disposables();

  constructor(
    private readonly plugins: PluginHost,
    private readonly preferences: Preferences,
    private readonly navigation: Navigation,
    private readonly i18n: Translator,
    private readonly get: Resolve,
  ) {
    makeObservable<Dock, 'store' | 'arrive' | 'unwanted'>(this, {
      layout: observableRef,
      recent: observableRef,
      focusRequest: observableRef,
      room: observableRef,
      panels: computed,
      unwanted: computed({ equals: compareStructural }),
      focus: action,
      focusGiven: action,
      store: action,
      measure: action,
      arrive: action,
      touch: action,
    });
    this.disposables.add(
      reaction(
        () => [navigation.visit, plugins.running, this.unwanted],
        () => this.arrive(),
        { fireImmediately: true },
      ),
    );
  }

  /** The panels available to the user now. A panel with routes needs one that the user may open. */
  get panels(): Panel[] {
    return this.plugins.all('panels').filter(({ id, transient }) => {
      if (this.unwanted.includes(id)) return false;
      if (transient) return id === this.route?.panel;
      const routes = this.routesOf(id);
      return !routes.length || routes.some(({ path }) => this.navigation.canGo(path));
    });
  }

  get openPanels(): string[] {
    return panelsOf(this.layout);
  }

  /** The panel that a command means when it names none. */
  get current(): string | undefined {
    return this.recent.findLast((id) => this.openPanels.includes(id));
  }

  defaultOf(arrangement: string, main: string): Layout {
    return restoreLayout(null, arrangement, main, this.panels);
  }

  open(id: string): void {
    this.touch(id);
    this.change(withFocused(this.holding(id), id));
    this.followWithAddress(id);
  }

  focus(id: string): void {
    this.open(id);
    this.focusRequest = id;
  }

  focusGiven(): void {
    this.focusRequest = undefined;
  }

  /** Cycles through the stacks, or through the tabs on a narrow screen, which has one stack. */
  focusStack(by: 1 | -1): void {
    if (matchMedia(NARROW).matches) return this.focusTab(by);
    const stacks = stacksOf(this.layout);
    const at = stacks.findIndex(({ panels }) => panels.includes(this.current!));
    // From the toolbar or a menu, the first press goes back to where the user was.
    const step =
      document.activeElement?.closest('header, nav, footer') && !document.activeElement.closest('.dock') ? 0 : by;
    if (stacks.length) this.focus(stacks.at((at + step) % stacks.length)!.active);
  }

  focusTab(by: 1 | -1): void {
    const shown = matchMedia(NARROW).matches ? asOneStack(this.layout, this.panels, this.recent) : this.layout;
    const { panels, active } = stacksOf(shown).find((stack) => stack.panels.includes(this.current!)) ?? {};
    if (panels) this.focus(panels.at((panels.indexOf(active!) + by) % panels.length)!);
  }

  focusBeside(id: string, side: Side): void {
    this.focus(neighbourOf(this.layout, id, this.stored(side), this.recent)?.active ?? id);
  }

  move(id: string, side: Side): void {
    this.changeIfRoom(withMoved(this.holding(id), id, this.stored(side), this.recent));
    this.focus(id);
  }

  split(id: string, side: Side): void {
    const layout = this.holding(id);
    if (stacksOf(layout).some(({ panels }) => panels.join() === id)) throw this.i18n.error('dock.alone');
    this.changeIfRoom(withSplit(layout, id, this.stored(side)));
    this.focus(id);
  }

  /** Right and down make it larger. */
  resize(id: string, side: Side): void {
    const direction = side === 'left' || side === 'right' ? 'row' : 'column';
    const by = side === 'right' || side === 'down' ? RESIZE_STEP : -RESIZE_STEP;
    this.change(withResized(withRoom(this.holding(id), this.room), id, direction, by));
  }

  close(id: string): void {
    this.declared(id);
    const hadFocus = document.activeElement?.closest(`.dock-panel[data-panel="${CSS.escape(id)}"]`);
    const siblings = stacksOf(this.layout).find(({ panels }) => panels.includes(id))?.panels ?? [];
    this.change(filterPanels(this.layout, (other) => other !== id));
    if (id === this.route?.panel) stacksOf(this.layout).some(({ active }) => this.followWithAddress(active));
    const heir = stacksOf(this.layout).find(({ active }) => siblings.includes(active))?.active ?? this.current;
    if (hadFocus && heir) this.focus(heir);
  }

  toggleMaximised(id: string): void {
    this.touch(id);
    this.change(withMaximisedToggled(this.holding(id), id));
  }

  reset(): void {
    const { arrangement } = this.navigation;
    if (!arrangement) return;
    this.preferences.set(savedLayout(arrangement), null);
    this.arrive();
  }

  /** Stores a layout that the user made by dragging. */
  rearrange(layout: Layout): void {
    this.changeIfRoom(filterPanels(layout, (id) => this.has(id)));
  }

  /** Opens a layout on a page of the arrangement that it was made in. Returns the unavailable panels. */
  async adopt(layout: Layout, arrangement: string): Promise<string[]> {
    const { navigation } = this;
    const wanted = [...stacksOf(layout).map(({ active }) => active), ...panelsOf(layout)];
    const here = navigation.arrangement === arrangement;
    const showsRoute = wanted.includes(this.route!.panel);
    const path = here && showsRoute ? undefined : wanted.flatMap((id) => this.placeOf(id, arrangement) ?? [])[0];
    if (!path && !here && !showsRoute) throw this.i18n.error('dock.elsewhere');
    if (path) await navigation.go(path);
    // The user may have cancelled the navigation to keep unsaved changes.
    if (path && navigation.arrangement !== arrangement) return [];
    const known = this.panels.map(({ id }) => id);
    this.restore({ format: 1, root: layout, known });
    return panelsOf(layout).filter((id) => !this.has(id));
  }

  measure(room: Room | undefined): void {
    this.room = room;
  }

  touch(id: string): void {
    if (this.recent.at(-1) !== id) this.recent = [...this.recent.filter((other) => other !== id), id];
  }

  dispose(): void {
    this.disposables.dispose();
  }

  /** The panels whose condition does not hold. Apart from `panels`, since a condition may read what every edit changes. */
  private get unwanted(): string[] {
    return this.plugins.all('panels').flatMap(({ id, when }) => (when && when(this.get) !== true ? id : []));
  }

  private get route(): PanelRoute | undefined {
    const route = this.navigation.visit?.route;
    return route && 'panel' in route ? route : undefined;
  }

  private routesOf(panel: string): PanelRoute[] {
    return this.plugins.all('routes').filter((route): route is PanelRoute => 'panel' in route && route.panel === panel);
  }

  private declared(id: string): Panel {
    const panel = this.panels.find((each) => each.id === id);
    if (!panel) throw this.i18n.error('dock.noPanel', { id });
    return panel;
  }

  private has(id: string): boolean {
    return this.panels.some((panel) => panel.id === id);
  }

  private holding(id: string): Layout {
    return withAdded(this.layout, this.declared(id), this.panels);
  }

  /** Layouts are kept from left to right, and mirrored for showing. */
  private stored(side: Side): Side {
    return (this.i18n.direction === 'rtl' && MIRRORED[side]) || side;
  }

  private placeOf(panel: string, arrangement: string): string | undefined {
    const routes = this.routesOf(panel).filter((route) => (route.arrangement ?? PORTAL) === arrangement);
    return this.navigation.places.find(({ path }) => findRoute(routes, path))?.path;
  }

  private arrive(): void {
    const { arrangement } = this.navigation;
    if (arrangement) this.restore(this.preferences.get(savedLayout(arrangement)));
  }

  private restore(saved: SavedLayout | null): void {
    const { panel, arrangement = PORTAL } = this.route!;
    // A panel that waited for its condition comes forward the first time, as it would if it had been there at the start.
    const fresh = this.panels.filter(({ id, when }) => when && !saved?.known.includes(id)).map(({ id }) => id);
    const restored = restoreLayout(saved, arrangement, panel, this.panels);
    const whole = [...fresh, panel].reduce((layout, id) => withFocused(layout, id), restored);
    this.touch(panel);
    this.store(
      filterPanels(whole, (id) => this.has(id)),
      whole,
      saved?.known,
    );
  }

  private changeIfRoom(layout: Layout): void {
    if (overcrowds(this.layout, layout, this.room)) throw this.i18n.error('dock.noRoom');
    this.change(layout);
  }

  private change(layout: Layout): void {
    const saved = this.preferences.get(savedLayout(this.navigation.arrangement ?? PORTAL));
    const available = new Set(this.panels.map(({ id }) => id));
    const root = withAbsent(layout, saved?.root ?? null, (id) => !available.has(id));
    this.store(layout, root, saved?.known);
  }

  /** `root` is the layout with the panels that are not available. */
  private store(layout: Layout, root: Layout, knownBefore: string[] = []): void {
    if (!compareStructural(layout, this.layout)) this.layout = layout;
    const { arrangement } = this.navigation;
    const known = [...new Set([...knownBefore, ...this.panels.map(({ id }) => id)])];
    if (arrangement) this.preferences.set(savedLayout(arrangement), { format: 1, root, known });
  }

  /** Goes to the panel's own route, where it has one in this arrangement. Returns whether it has. */
  private followWithAddress(id: string): boolean {
    const { navigation } = this;
    const own = this.routesOf(id).find(({ arrangement = PORTAL }) => arrangement === navigation.arrangement);
    if (!own || own.path.includes(':') || !navigation.canGo(own.path)) return false;
    if (own !== this.route) void navigation.go(own.path);
    return true;
  }
}
