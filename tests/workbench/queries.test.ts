import { autorun, observable, runInAction } from 'mobx';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { plainMessage } from '../../src/contracts/message';
import { ApiError, Handled, Progress, Queries } from '../../src/services';

// query-core polls only in a browser.
vi.hoisted(() => vi.stubGlobal('window', {}));

const things = { method: 'GET', path: '/things' };
const others = { method: 'GET', path: '/others' };
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);

/** Each request waits until the test answers it. */
let requests;
let queries;
let stops;

beforeEach(() => {
  vi.useFakeTimers();
  requests = [];
  stops = [];
  const call = (endpoint, input) =>
    new Promise((answer, fail) => requests.push({ path: endpoint.path, input, answer, fail }));
  queries = new Queries({ call, cancelled: () => new Handled() }, new Progress());
});

afterEach(() => {
  for (const stop of stops) stop();
  vi.useRealTimers();
});

async function answer(at, data) {
  await pass();
  if (data instanceof Error) requests[at].fail(data);
  else requests[at].answer(data);
  await pass();
}

/** Reads a query as a component does. */
function show(query) {
  const view = {};
  view.stop = autorun(() => Object.assign(view, { data: query.data, error: query.error?.message }));
  stops.push(view.stop);
  return view;
}

it('makes one request for any number of readers, and none before the first', async () => {
  const made = Array.from({ length: 50 }, () => queries.watch(things, () => ({})));
  await pass(60_000);
  expect(requests).toHaveLength(0);
  const views = made.map(show);
  await answer(0, 'a');
  expect([requests.length, new Set(views.map(({ data }) => data))]).toEqual([1, new Set(['a'])]);
});

it('polls while it is read, keeps its data through a failure, and stops with its last reader', async () => {
  const view = show(queries.watch(things, () => ({})));
  await answer(0, 'a');
  await pass(10_000);
  await answer(1, new Error('Away'));
  expect(view).toMatchObject({ data: 'a', error: 'Away' });
  await pass(10_000);
  await answer(2, 'b');
  expect(view).toMatchObject({ data: 'b', error: undefined });
  view.stop();
  await pass(60_000);
  expect(requests).toHaveLength(3);
});

it('recovers from a failure by itself, though it is not polled otherwise', async () => {
  const view = show(queries.watch(things, () => ({}), { poll: () => false }));
  await answer(0, 'a');
  void queries.invalidate(things);
  await answer(1, new Error('Away'));
  await pass(10_000);
  await answer(2, 'b');
  await pass(60_000);
  expect([view.data, view.error, requests.length]).toEqual(['b', undefined, 3]);
});

it('shows the answer to the latest input, in whatever order they come', async () => {
  const input = observable.box('a');
  const view = show(queries.watch(things, () => ({ query: input.get() })));
  await pass();
  runInAction(() => input.set('b'));
  await answer(1, 'for b');
  await answer(0, 'for a');
  expect(view.data).toBe('for b');
});

it('keeps the previous answer on screen when asked to', async () => {
  const input = observable.box('a');
  const query = queries.watch(things, () => ({ query: input.get() }), { keepPrevious: true });
  const view = show(query);
  await answer(0, 'for a');
  runInAction(() => input.set('b'));
  await pass();
  expect([view.data, query.isPrevious]).toEqual(['for a', true]);
  await answer(1, 'for b');
  expect([view.data, query.isPrevious]).toEqual(['for b', false]);
});

it('drops an answer from before a change, the first one too', async () => {
  const query = queries.watch(things, () => ({}));
  const view = show(query);
  show(queries.watch(others, () => ({})));
  await pass();
  const waiting = query.ensure();
  const invalidated = queries.invalidate(things);
  await answer(2, 'after');
  await answer(0, 'before');
  await invalidated;
  expect([view.data, await waiting]).toEqual(['after', 'after']);
  expect(requests.map(({ path }) => path)).toEqual(['/things', '/others', '/things']);
});

it('fetches what a change made stale only once it is read', async () => {
  const query = queries.watch(things, () => ({}));
  void query.fetch();
  await answer(0, 'a');
  await queries.invalidate(things);
  expect(requests).toHaveLength(1);
  const view = show(query);
  await answer(1, 'b');
  expect(view.data).toBe('b');
});

it('does not let an answer on its way undo what was set', async () => {
  const query = queries.watch(things, () => ({}));
  const view = show(query);
  await answer(0, 'a');
  await pass(10_000);
  query.set('saved');
  await answer(1, 'a');
  expect(view.data).toBe('saved');
});

it('adds a page once, and fetches every page again after a change', async () => {
  const query = queries.watchPages(
    things,
    () => ({ from: 0 }),
    ({ next }) => next && { from: next },
  );
  const view = show(query);
  await answer(0, { next: 2 });
  void query.more();
  void query.more();
  await answer(1, { next: 4 });
  void queries.invalidate(things);
  await answer(2, { next: 3 });
  await answer(3, {});
  await query.more();
  expect(requests.map(({ input }) => input.from)).toEqual([0, 2, 0, 3]);
  expect(view.data.pages).toEqual([{ next: 3 }, {}]);
});

it('follows a job through an outage to its failure', async () => {
  const steps = [];
  const ended = queries.finishJob('j', ({ step }) => steps.push(step)).catch((error) => error.detail);
  await answer(0, { state: 'running', step: 'reading' });
  await pass(300);
  await answer(1, new ApiError(503, plainMessage('Away')));
  await pass(300);
  await answer(2, { state: 'failed', errorDetail: plainMessage('Empty') });
  await pass(5000);
  expect([await ended, steps, requests.length]).toEqual([plainMessage('Empty'), ['reading'], 3]);
});

it.each([
  ['a refusal', 404, 0],
  ['a long outage', 503, 61_000],
])('gives a job up after %s', async (_, status, waited) => {
  const ended = queries.finishJob('j').catch((error) => error.status);
  await pass(waited);
  await answer(0, new ApiError(status, plainMessage('No')));
  expect(await ended).toBe(status);
});

it('stops following a job when its signal is aborted', async () => {
  const stop = new AbortController();
  const ended = queries.finishJob('j', undefined, stop.signal).catch((error) => error);
  await answer(0, { state: 'queued' });
  stop.abort();
  await pass(5000);
  expect([await ended, requests.length]).toEqual([expect.any(Handled), 1]);
});
