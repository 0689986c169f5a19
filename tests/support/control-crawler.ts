/**
 * Runs in the workbench's page after `exposeServices`, and sets `window.crawler`. Its `crawl` operates every control
 * within a selector, and in the menus that they open, while commands are counted but not run. It reports each change of
 * state: the services' observables (including the document and the preferences), the address, local storage, and any
 * request that writes. A component's local state, such as a form's unsent text, is ignored.
 */
export function installCrawler() {
  const CONTROLS = `button, a[href^="/"]:not([target], [download]), input:not([type=file], [readonly]), textarea, select,
    [role=button], [role=tab], [role=option], [role=radio], [role=switch], [role=checkbox], [role^=menuitem]:not(a), [role=treeitem]`;
  const POP_UPS = '[role=menu], .fui-Listbox, .fui-PopoverSurface';
  const BASICS = ['preferences', 'open-model', 'session', 'i18n', 'navigation', 'keymap', 'plugins'];
  /** How many similar controls to operate, such as those of a table's rows. */
  const SAMPLE = 12;

  const get = window.service;

  const administration = (value) =>
    Object.getOwnPropertySymbols(value).find(({ description }) => description === 'mobx administration');
  const isAccessor = (value, key) => Object.getOwnPropertyDescriptor(value, key)?.get;

  /** Records each observable's value by its path. Snapshots are immutable, so they are compared by identity. */
  function record(state, path, value, seen) {
    if (!value || typeof value !== 'object' || seen.has(value) || !administration(value) || seen.size > 2000) return;
    seen.add(value);
    if (typeof value.forEach === 'function') return value.forEach((item, key) => state.set(`${path}[${key}]`, item));
    for (const key of Object.keys(value)) {
      const stored = isAccessor(value, key) || !Object.getPrototypeOf(Object.getPrototypeOf(value));
      if (stored) state.set(`${path}.${key}`, value[key]);
      record(state, `${path}.${key}`, value[key], seen);
    }
  }

  let writes = [];
  function snapshot() {
    const state = new Map([
      ['address', location.href],
      // The record of unsaved edits follows unsent text too.
      ['storage', JSON.stringify({ ...localStorage }, (key, value) => (key.includes('unsaved') ? undefined : value))],
    ]);
    const declared = get('plugins')
      .all('services')
      .map(({ token }) => token.description.replace('plinth.', ''));
    // A control may show a snackbar or progress without a command.
    const seen = new Set([get('messages'), get('progress')]);
    for (const name of [...BASICS, ...declared]) record(state, name, get(name), seen);
    return state;
  }

  let pendingRequests = 0;
  const { fetch: nativeFetch } = window;
  const { open } = XMLHttpRequest.prototype;
  window.fetch = (input, options) => {
    const { method, url } = input instanceof Request ? input : { method: options?.method ?? 'GET', url: input };
    if (method !== 'GET') writes.push(`${method} ${url}`);
    pendingRequests++;
    return nativeFetch(input, options).finally(() => pendingRequests--);
  };
  XMLHttpRequest.prototype.open = function (method, url, ...rest) {
    if (method !== 'GET') writes.push(`${method} ${url}`);
    pendingRequests++;
    this.addEventListener('loadend', () => pendingRequests--);
    return open.call(this, method, url, ...rest);
  };

  const channel = new MessageChannel();
  const nextTask = () =>
    new Promise((done) => {
      channel.port1.addEventListener('message', done, { once: true });
      channel.port1.start();
      channel.port2.postMessage(0);
    });
  async function networkIdle() {
    for (let idleTasks = 0; idleTasks < 2; idleTasks = pendingRequests ? 0 : idleTasks + 1)
      await (pendingRequests ? new Promise((done) => setTimeout(done, 5)) : nextTask());
  }

  /** Lets React and chains of promises finish. No timer or response can run in between and be blamed on a control. */
  async function flushMicrotasks() {
    for (let link = 0; link < 200; link++) await Promise.resolve();
  }

  const fire = (element, type, init) =>
    element.dispatchEvent(new (init ? KeyboardEvent : Event)(type, { bubbles: true, cancelable: true, ...init }));

  async function operate(element) {
    if (element.matches('select')) element.selectedIndex = (element.selectedIndex + 1) % element.length;
    else if (element.matches('textarea, input:not([type=checkbox], [type=radio])')) {
      const { type, min, max, value } = element;
      const typed = { range: value === max ? min : max, color: '#123456', date: '2026-01-02' }[type] ?? '7';
      // Use the native setter, as typing does, so that React notices the change.
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), 'value').set.call(element, typed);
      fire(element, 'input');
      await flushMicrotasks();
    } else return element.click() ?? flushMicrotasks();
    fire(element, 'change');
    fire(element, 'keydown', { key: 'Enter' });
    fire(element, 'focusout');
    return flushMicrotasks();
  }

  const nameOf = (element) =>
    (
      element.ariaLabel ||
      element.labels?.[0]?.textContent ||
      element.textContent ||
      element.title ||
      element.outerHTML
    ).slice(0, 60);
  const usable = (element) =>
    element.isConnected && !element.disabled && element.checkVisibility({ visibilityProperty: true });
  const popUps = () => [...document.querySelectorAll(POP_UPS)].filter(usable);

  async function crawl(selector) {
    const result = { operated: 0, commands: 0, faults: [] };
    const commands = get('commands');

    async function test(element) {
      const before = snapshot();
      writes = [];
      await operate(element);
      // Text that no command has taken is still unsent.
      for (const name of ['open-model', 'options.theme-editor']) get(name).typed.clear();
      await flushMicrotasks();
      const now = snapshot();
      const changed = [...new Set([...before.keys(), ...now.keys()])].filter(
        (path) => !Object.is(before.get(path), now.get(path)),
      );
      if (changed.length + writes.length)
        result.faults.push(`${selector}: "${nameOf(element)}" changed ${[...changed, ...writes].join(', ')}`);
      result.operated++;
      await nextTask();
    }

    /** Choosing in a menu closes it, so `reopen` opens it again. */
    async function walk(find, reopen) {
      const alike = new Map();
      for (let at = 0; at < find().length; at++) {
        const element = find()[at];
        const kind = [
          element.closest('tr, li, [role=option]')?.parentElement.className,
          element.tagName,
          element.className,
        ].join();
        alike.set(kind, (alike.get(kind) ?? 0) + 1);
        if (!usable(element) || (element.closest('tr, li, [role=option]') && alike.get(kind) > SAMPLE)) continue;
        const before = popUps();
        await test(element);
        const opened = () => popUps().filter((each) => !before.includes(each));
        if (opened().length && !reopen) {
          const again = async () => opened().length || (element.click(), await networkIdle());
          await walk(() => opened().flatMap((each) => [...each.querySelectorAll(CONTROLS)]), again);
          for (const each of opened().toReversed())
            fire(each.matches('.fui-Listbox') ? element : each, 'keydown', { key: 'Escape' });
          await networkIdle();
        }
        await reopen?.();
      }
    }

    // Services are made on first use, and may fetch something then.
    snapshot();
    await networkIdle();
    // No command resolves, so code that runs after a successful command is skipped too.
    const refusals = [];
    commands.execute = () => new Promise((_, refuse) => (result.commands = refusals.push(refuse)));
    commands.preview = () => undefined;
    try {
      const within = (element) => selector !== '#root' || !element.closest('.dock-panel:not(#panel-viewport)');
      await walk(() =>
        [...document.querySelectorAll(selector)].flatMap((each) => [...each.querySelectorAll(CONTROLS)]).filter(within),
      );
    } finally {
      delete commands.execute;
      delete commands.preview;
      for (const refuse of refusals) refuse(new Error('Commands were off'));
    }
    return result;
  }

  const loading = () =>
    [...document.querySelectorAll('.dock-body')].some((body) => !body.firstChild || body.querySelector('.fui-Spinner'));

  /** Opens all panels first, so that their code and data load side by side. */
  async function crawlPanels(main) {
    const panels = get('dock').panels.filter(({ id, dock }) => (dock === 'main') === main && id !== 'viewport');
    const show = async ({ id }) => {
      await window.plinth.execute('panel.open', { panel: id });
      while (!document.querySelector(`#panel-${id} .dock-body`)?.checkVisibility({ visibilityProperty: true }))
        await nextTask();
      await networkIdle();
    };
    for (const panel of panels) await show(panel);
    while (loading()) await new Promise((done) => setTimeout(done, 20));
    const results = [];
    for (const panel of panels) results.push(await show(panel).then(() => crawl(`#panel-${panel.id}`)));
    return results;
  }

  window.crawler = { crawl, crawlPanels };
}
