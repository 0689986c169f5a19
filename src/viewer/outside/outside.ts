import type { SliceViewer } from '../../plugin-api/viewer';
import type { PublishedData } from '../api';
import type { Session } from '../session';
import { guard } from './guard';
import { panelButton } from './panel';

export type OutsideHalf = SliceViewer<unknown>;
/** What `plinth plugin build` makes of a `viewer.ts`. */
type Built = { default(three: object): OutsideHalf | OutsideHalf[] };

/** What the full engine adds. The usual one lacks most of three.js, and so runs no outside effect. */
export interface EffectSupport {
  three: object;
  add(half: OutsideHalf): void;
}

/** Outside plugins' share of a session: their data for the page, and their viewer halves. */
export class Outside {
  private announced = '{}';
  private started = false;

  constructor(
    private readonly session: Session,
    private readonly effects?: EffectSupport,
  ) {
    session.host.signal.addEventListener('abort', () => this.announce());
  }

  /** Call it when a variant is on screen. No code is fetched before that, so that none delays the first frame. */
  follow(): void {
    const { variant, host } = this.session;
    if (host.signal.aborted) return;
    if (variant.data && !this.started) void this.load();
    this.announce(variant.data);
  }

  /** Deferred, since the element gets and drops its session only after these calls. */
  private announce(data: PublishedData = {}): void {
    if (this.announced !== (this.announced = JSON.stringify(data)))
      queueMicrotask(() => this.session.host.emit('datachange', data));
  }

  private async load(): Promise<void> {
    this.started = true;
    const { session, effects } = this;
    const { release, files, signal } = session.host;
    const loaded = await Promise.all(
      (release.viewers ?? []).map((path) =>
        guard(path, async () => {
          const built = (await import(/* @vite-ignore */ new URL(path, files.url('/')).href)) as Built;
          return built.default(effects?.three ?? {});
        }),
      ),
    );
    if (signal.aborted) return;
    for (const half of loaded.flat().filter((each) => !!each))
      void guard(half.slice, () => {
        if (half.button) session.controls.add(panelButton(session, half));
        effects?.add(half);
      });
    session.update();
  }
}
