// The one adapter to golden-layout. It draws tabs and splitters, and places the panels' elements, which it never owns.
import {
  VirtualLayout,
  type ComponentContainer,
  type ComponentItem,
  type ContentItem,
  type ResolvedItemConfig,
  type ResolvedStackItemConfig,
  type RowOrColumnItemConfig,
  type Stack,
  type StackItemConfig,
} from 'golden-layout';
import { compareStructural, observable, runInAction } from 'mobx';
import type { Disposable } from '../../core';
import { keeping, panelsOf, stacksOf, type Layout, type LayoutNode } from './layout-tree';

export interface DockEvents {
  titleOf(panel: string): string;
  labelOf(control: 'close' | 'maximise' | 'more' | 'resize'): string;
  select(panel: string): void;
  close(panel: string): void;
  maximise(panel: string): void;
  /** The user dragged a tab or a splitter. */
  rearrange(layout: Layout): void;
}

const HEADER_HEIGHT = 36;
const GUTTER = 6;

function toConfig(node: LayoutNode, titleOf: DockEvents['titleOf']): RowOrColumnItemConfig | StackItemConfig {
  const size = `${Math.max(1, Math.round(node.size * 100))}fr`;
  if ('children' in node)
    return { type: node.direction, size, content: node.children.map((child) => toConfig(child, titleOf)) };
  const content = node.panels.map((id) => ({ type: 'component' as const, componentType: id, id, title: titleOf(id) }));
  return { type: 'stack', size, content, activeItemIndex: node.panels.indexOf(node.active), maximised: node.maximised };
}

function fromConfig(item: ResolvedItemConfig): LayoutNode {
  const size = Math.round(item.size * 10) / 10 || 1;
  if (item.type === 'row' || item.type === 'column')
    return { size, direction: item.type, children: item.content.map(fromConfig) };
  const { activeItemIndex = 0, maximised } = item as ResolvedStackItemConfig;
  const panels = item.content.map(({ id }) => id);
  return { size, panels, active: panels[activeItemIndex] ?? '', ...(maximised && { maximised }) };
}

/** The layout apart from which tabs are in front. */
const shapeOf = (layout: Layout): string =>
  JSON.stringify(layout, (key, value: unknown) => (key === 'active' ? undefined : value));

export class GoldenDock implements Disposable {
  /** Each panel's element, from when it first shows until it closes. Moving a panel keeps it, so nothing remounts. */
  readonly elements = observable.map<string, HTMLElement>({}, { deep: false });
  private readonly golden: VirtualLayout;
  private readonly resizes: ResizeObserver;
  private readonly listening = new AbortController();
  /** What was last asked for, and how golden-layout itself described that. */
  private shown: Layout = null;
  private described: Layout = null;
  private titles = '';

  constructor(
    private readonly host: HTMLElement,
    private readonly events: DockEvents,
  ) {
    this.golden = new VirtualLayout(
      host,
      (container, { id }) => this.bind(container, id),
      (container) => this.setVisible(String(container.componentType), false),
    );
    this.golden.on('stateChanged', () => this.afterChange());
    this.resizes = new ResizeObserver(() => this.golden.setSize(host.clientWidth, host.clientHeight));
    this.resizes.observe(host);
    const options = { capture: true, signal: this.listening.signal };
    host.addEventListener('click', (event) => this.onPress(event), options);
    host.addEventListener('touchstart', (event) => this.controlOf(event) && event.stopPropagation(), options);
    host.addEventListener('keydown', (event) => this.onKey(event), options);
  }

  show(layout: Layout): void {
    const titles = panelsOf(layout).toSorted().map(this.events.titleOf).join();
    if (shapeOf(layout) === shapeOf(this.shown) && titles === this.titles) {
      for (const stack of this.stacks()) {
        const wanted = stack.contentItems.find(({ id }) => stacksOf(layout).some(({ active }) => active === id));
        if (wanted) stack.setActiveComponentItem(wanted as ComponentItem, false);
      }
    } else {
      this.golden.loadLayout({
        root: layout ? toConfig(layout, this.events.titleOf) : undefined,
        header: {
          popout: false,
          // Hidden by the style sheet. Switching it off would also stop a stack's last tab from being dragged.
          close: this.events.labelOf('close'),
          maximise: this.events.labelOf('maximise'),
          minimise: this.events.labelOf('maximise'),
          tabDropdown: this.events.labelOf('more'),
        },
        dimensions: {
          headerHeight: HEADER_HEIGHT,
          borderWidth: GUTTER,
          borderGrabWidth: GUTTER,
          defaultMinItemWidth: '160px',
          defaultMinItemHeight: '100px',
        },
      });
    }
    [this.shown, this.described, this.titles] = [layout, this.read(), titles];
    for (const [id, element] of this.elements) {
      if (panelsOf(layout).includes(id)) continue;
      element.remove();
      runInAction(() => this.elements.delete(id));
    }
    this.addRoles();
  }

  dispose(): void {
    this.listening.abort();
    this.resizes.disconnect();
    this.golden.destroy();
    for (const element of this.elements.values()) element.remove();
  }

  private bind(container: ComponentContainer, id: string): ComponentContainer.BindableComponent {
    let place = {};
    container.virtualRectingRequiredEvent = (_, width, height) => {
      const [outer, inner] = [this.host.getBoundingClientRect(), container.element.getBoundingClientRect()];
      place = {
        left: `${inner.left - outer.left}px`,
        top: `${inner.top - outer.top}px`,
        width: `${width}px`,
        height: `${height}px`,
      };
      Object.assign(this.elements.get(id)?.style ?? {}, place);
    };
    container.virtualVisibilityChangeRequiredEvent = (_, visible) => {
      this.setVisible(id, visible);
      Object.assign(this.elements.get(id)?.style ?? {}, place);
    };
    container.virtualZIndexChangeRequiredEvent = (_, __, zIndex) => {
      place = { ...place, zIndex };
      Object.assign(this.elements.get(id)?.style ?? {}, place);
    };
    if (this.elements.has(id)) this.elements.get(id)!.style.zIndex = '';
    return { component: {}, virtual: true };
  }

  private setVisible(id: string, visible: boolean): void {
    if (visible && !this.elements.has(id)) {
      const element = Object.assign(document.createElement('div'), {
        className: 'dock-panel',
        role: 'tabpanel',
        id: `panel-${id}`,
      });
      element.dataset.panel = id;
      runInAction(() => this.elements.set(id, this.host.appendChild(element)));
    }
    const element = this.elements.get(id);
    if (element) element.style.visibility = visible ? '' : 'hidden';
  }

  private read(): Layout {
    const { root } = this.golden.saveLayout();
    return keeping(root ? { ...fromConfig(root), size: 1 } : null, () => true);
  }

  private afterChange(): void {
    // During a drag the dragged panel is in no stack.
    if (this.listening.signal.aborted || document.querySelector('.lm_dragProxy')) return;
    this.addRoles();
    const now = this.read();
    if (compareStructural(now, this.described)) return;
    this.shown = this.described = now;
    this.events.rearrange(now);
  }

  private stacks(item: ContentItem | undefined = this.golden.rootItem): Stack[] {
    return !item ? [] : item.isStack ? [item as Stack] : item.contentItems.flatMap((child) => this.stacks(child));
  }

  /** golden-layout's tabs, buttons and splitters are plain elements, without roles or focus. */
  private addRoles(): void {
    const describe = (selector: string, properties: Partial<HTMLElement>): void => {
      for (const element of this.host.querySelectorAll(selector)) Object.assign(element, properties);
    };
    describe('.lm_tabs', { role: 'tablist' });
    describe('.lm_close_tab', { ariaHidden: 'true', title: this.events.labelOf('close') });
    describe('.lm_maximise', { role: 'button', tabIndex: 0, ariaLabel: this.events.labelOf('maximise') });
    describe('.lm_tabdropdown', { role: 'button', tabIndex: 0, ariaLabel: this.events.labelOf('more') });
    describe('.lm_splitter', { role: 'separator', ariaLabel: this.events.labelOf('resize') });
    for (const stack of this.stacks()) {
      stack.header.element.dataset.panel = stack.getActiveComponentItem()?.id;
      for (const {
        element,
        isActive,
        componentItem: { id },
      } of stack.header.tabs) {
        Object.assign(element, { role: 'tab', tabIndex: isActive ? 0 : -1, ariaSelected: String(isActive) });
        element.dataset.panel = id;
        this.elements.get(id)?.setAttribute('aria-label', this.events.titleOf(id));
      }
    }
  }

  private controlOf({ target }: Event): { action: 'close' | 'maximise' | 'select'; panel: string } | undefined {
    const control = (target as Element).closest('.lm_close_tab, .lm_maximise, .lm_tab');
    const panel = control?.closest<HTMLElement>('[data-panel]')?.dataset.panel;
    return control && panel
      ? {
          panel,
          action: control.matches('.lm_tab') ? 'select' : control.matches('.lm_maximise') ? 'maximise' : 'close',
        }
      : undefined;
  }

  /** Taken from golden-layout, so that these controls run commands like all others. */
  private onPress(event: Event): void {
    const control = this.controlOf(event);
    if (!control) return;
    event.stopPropagation();
    this.events[control.action](control.panel);
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (!target.closest('.lm_header')) return;
    const neighbour = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[event.key];
    if (event.key === 'Enter' || event.key === ' ') target.click();
    else if (event.key === 'Delete') target.querySelector<HTMLElement>('.lm_close_tab')?.click();
    else if (neighbour instanceof HTMLElement && neighbour.role === 'tab') {
      neighbour.click();
      neighbour.focus();
    } else return;
    event.preventDefault();
  }
}
