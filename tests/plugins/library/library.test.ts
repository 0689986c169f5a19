import { autorun } from 'mobx';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { countModels, getModelJobs, searchModels } from '../../../src/contracts/api/library';
import { getJob } from '../../../src/contracts/api/models';
import { plainMessage } from '../../../src/contracts/message';
import { followLibrary } from '../../../src/plugins/library/follow-library';
import { Library, LIBRARY } from '../../../src/plugins/library/library';
import { I18N, MESSAGES, OPEN_MODEL, Progress, Queries, QUERIES } from '../../../src/services';
import { NAVIGATION } from '../../../src/workbench/kit';

// query-core polls only in a browser.
vi.hoisted(() => vi.stubGlobal('window', {}));
vi.mock('../../../src/workbench/kit', () => ({ NAVIGATION: Symbol('navigation') }));

const PAGE = 2;
const LATENCY_MS = 10;
const pass = (ms = 100) => vi.advanceTimersByTimeAsync(ms);
const running = (kind = 'publish') => ({ id: 'job', kind, state: 'running', progress: 0 });

let models;
let requests;
let snackbars;
let library;
let get;
let stops;

function answer(endpoint, { query }) {
  if (endpoint === getJob) return { errorDetail: plainMessage('The file is cut short') };
  if (endpoint === getModelJobs) return Object.fromEntries(models.flatMap(({ id, job }) => (job ? [[id, job]] : [])));
  const found = models.filter(({ id }) => id.includes(query.searchString));
  if (endpoint === countModels) return { count: found.length };
  const start = Number(query.lastIndexKey ?? 0);
  const end = start + PAGE;
  return { items: found.slice(start, end), lastIndexKey: end < found.length ? String(end) : undefined };
}

beforeEach(() => {
  vi.useFakeTimers();
  models = ['a', 'b', 'c'].map((id) => ({ id, name: id }));
  requests = [];
  snackbars = [];
  stops = [];
  const call = (endpoint, input) => {
    requests.push(endpoint);
    const data = structuredClone(answer(endpoint, input));
    return new Promise((resolve) => setTimeout(resolve, LATENCY_MS, data));
  };
  const queries = new Queries({ call }, new Progress());
  library = new Library(queries, { company: { companyId: 'shop' } });
  const services = new Map([
    [LIBRARY, library],
    [QUERIES, queries],
    [NAVIGATION, {}],
    [OPEN_MODEL, {}],
    [I18N, { message: (code, values) => ({ code, values }) }],
    [MESSAGES, { show: (_, message) => snackbars.push(message) }],
  ]);
  get = (token) => services.get(token);
});

afterEach(() => {
  for (const stop of stops) stop();
  vi.useRealTimers();
});

const listed = () => library.listing?.models.map(({ id }) => id).join('');
const searches = () => requests.filter((endpoint) => endpoint === searchModels).length;

async function openPanel() {
  stops.push(
    autorun(() => library.count),
    followLibrary(get),
  );
  await pass();
}

it('fetches nothing for a command’s condition until the library is opened', async () => {
  stops.push(autorun(() => library.selection.models));
  await pass(60_000);
  expect(requests).toEqual([]);
});

it('searches and pages while no panel shows it', async () => {
  await Promise.all([library.load(), pass()]);
  expect(listed()).toBe('ab');
  await Promise.all([library.more(), pass()]);
  expect(listed()).toBe('abc');
});

it('makes one request for each search, and does not poll the list', async () => {
  await openPanel();
  expect([listed(), library.count, searches()]).toEqual(['ab', 3, 1]);
  await Promise.all([library.search({ searchString: 'c' }), pass(60_000)]);
  expect([listed(), library.count, searches()]).toEqual(['c', 1, 2]);
});

it('loads the next page although a refresh interrupts it', async () => {
  await openPanel();
  await Promise.all([library.more(), library.refresh(), pass()]);
  expect(listed()).toBe('abc');
});

it('shows a job’s start, progress and end', async () => {
  await openPanel();
  const shown = () => library.jobOf(library.listing.models[0]);
  models[0].job = running();
  await pass(5000);
  expect(shown()).toMatchObject({ progress: 0 });
  models[0].job.progress = 0.5;
  await pass(1100);
  expect([shown().progress, searches()]).toEqual([0.5, 2]);
  delete models[0].job;
  await pass(1100);
  expect(shown()).toBeUndefined();
});

it('shows the end of a job that began and ended between two polls', async () => {
  await openPanel();
  models[0].job = running();
  await Promise.all([library.search({ searchString: 'a' }), pass()]);
  expect(library.listing.models[0].job).toBeDefined();
  delete models[0].job;
  await pass(1100);
  expect(library.listing.models[0].job).toBeUndefined();
});

it('says once why an upload was refused, when its card goes', async () => {
  models[0].job = running('import');
  await openPanel();
  models.shift();
  await pass(10_000);
  expect([listed(), snackbars]).toEqual([
    'bc',
    [{ code: 'library.refused', values: { name: 'a', cause: plainMessage('The file is cut short') } }],
  ]);
});
