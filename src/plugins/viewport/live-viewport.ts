import { action, makeObservable, observableRef, reaction, runInAction } from 'mobx';
import type { Box3 } from 'three';
import { getCompanySetting } from '../../contracts/api/theme';
import { toMessage, type Message } from '../../contracts/message';
import { Disposables, type Disposable, type Resolve } from '../../core';
import { API, OPEN_MODEL, QUERIES, SESSION, type OpenModel, type OpenState } from '../../services';
import type { Stage } from '../../stage';
import type { Selected, Viewport } from './api';
import { arrival } from './arrival';
import { loadSource } from './load-source';
import type { Outline } from './outline';
import { offscreenPictures, pictureFromStart } from './pictures';
import { runEffects, runTools, type Running } from './run-contributions';

/** Shows whichever model is open. three.js loads with the first one, and one stage serves them all. */
export class LiveViewport implements Viewport, Disposable {
  stage: Stage | undefined = undefined;
  failure: Message | undefined = undefined;
  contextLost = false;
  progress = 0;
  distance = 1;
  selection: readonly Selected[] = [];
  readonly element = document.createElement('div');

  private suspended: readonly string[] = [];
  private sharedStage?: Stage;
  private lastShown?: string;
  private effects?: Running;
  private tools?: Running;
  private outline?: Outline;
  private readonly model: OpenModel;
  private readonly showing = new Disposables();
  private readonly stopFollowing: () => void;

  constructor(private readonly get: Resolve) {
    this.model = get(OPEN_MODEL);
    this.model.views.add(this);
    makeObservable<LiveViewport, 'suspended'>(this, {
      stage: observableRef,
      failure: observableRef,
      contextLost: observableRef,
      progress: observableRef,
      distance: observableRef,
      selection: observableRef,
      suspended: observableRef,
      select: action,
      suspend: action,
    });
    this.stopFollowing = reaction(
      () => this.model.source ?? this.model.state,
      () => this.follow(),
      { fireImmediately: true },
    );
  }

  select(selection: readonly Selected[]): void {
    this.selection = selection;
    this.outline?.set(selection);
  }

  selectionBounds(): Box3 | undefined {
    return this.outline?.bounds();
  }

  suspend(sliceKey: string): Disposable {
    this.suspended = [...this.suspended, sliceKey];
    return { dispose: action(() => (this.suspended = this.suspended.toSpliced(this.suspended.indexOf(sliceKey), 1))) };
  }

  async shown(): Promise<void> {
    if (!this.stage) return;
    await Promise.all([this.effects?.settled(), this.tools?.settled()]);
    if (this.stage) await arrival(this.stage);
  }

  async *pictures(variants: readonly number[], side: number): AsyncIterable<{ variant: number; picture: Blob }> {
    await this.effects?.settled();
    // Taking a picture would end a flight half way.
    while (this.stage?.view.flying) await this.shown();
    const {
      stage,
      model: { state },
    } = this;
    if (!stage || state.is !== 'open') return;
    // While an effect is suspended, the stage on screen would give a wrong picture.
    const variant = this.suspended.length ? -1 : state.scene.variant;
    if (variants.includes(variant)) yield { variant, picture: await pictureFromStart(stage, side) };
    yield* offscreenPictures(
      state,
      variants.filter((other) => other !== variant),
      side,
      this.get,
    );
  }

  retry(): void {
    const { state } = this.model;
    if (state.is === 'failed') return this.model.open(state.id);
    this.showing.dispose();
    if (this.contextLost) {
      this.sharedStage?.dispose();
      this.sharedStage = this.lastShown = undefined;
      this.update({ contextLost: false });
    }
    this.follow();
  }

  dispose(): void {
    this.model.views.delete(this);
    this.stopFollowing();
    this.showing.dispose();
    this.sharedStage?.dispose();
  }

  private follow(): void {
    const { state } = this.model;
    this.showing.dispose();
    this.update({
      stage: undefined,
      progress: 0,
      selection: [],
      failure: state.is === 'failed' ? state.error : undefined,
    });
    if (state.is !== 'open') return void (this.lastShown = undefined);
    const attempt = new AbortController();
    this.showing.add(() => attempt.abort());
    this.model.waitFor(
      this.show(state, attempt.signal).catch(
        (error: unknown) => attempt.signal.aborted || this.update({ failure: toMessage(error) }),
      ),
    );
  }

  private mount(stage: Stage): Stage {
    for (const [name, contextLost] of [
      ['webglcontextlost', true],
      ['webglcontextrestored', false],
    ] as const)
      stage.renderer.domElement.addEventListener(
        name,
        () => stage === this.sharedStage && this.update({ contextLost }),
      );
    this.element.append(stage.canvas, stage.overlay);
    return stage;
  }

  private async show({ id, scene }: OpenState & { is: 'open' }, signal: AbortSignal): Promise<void> {
    const [{ model, fileUrl }, { Outline }, { Stage }] = await Promise.all([
      loadSource(this.get(API), id, this.model.source!, signal, (progress) => this.update({ progress })),
      import('./outline'),
      import('../../stage'),
    ]);
    if (signal.aborted) return;
    const stage = Object.assign((this.sharedStage ??= this.mount(new Stage())), { fileUrl });
    // Keep the camera when switching between variants of one model.
    stage.show(model, this.lastShown === id);
    this.lastShown = id;
    this.showing.add(() => stage.show(undefined));
    this.showing.add(this.followTheme(stage));
    this.showing.add((this.effects = runEffects(stage, scene, this.get, () => this.suspended)));
    await this.effects.settled();
    await stage.start();
    if (signal.aborted) return;

    // Skip this during a drag, which must render only its own control.
    const measure = (): void => void (scene.previewing || this.update({ distance: stage.view.distance }));
    this.showing.add(reaction(() => scene.previewing, measure));
    stage.view.addEventListener('rest', measure);
    this.showing.add(() => stage.view.removeEventListener('rest', measure));
    this.showing.add((this.outline = new Outline(stage)));
    this.showing.add(() => (this.outline = this.effects = this.tools = undefined));
    const tools = (this.tools = runTools(stage, this.get));
    this.showing.add(tools);
    this.update({ stage, distance: stage.view.distance });
    await tools.settled();
  }

  /** The editor shows the background that shoppers will see. */
  private followTheme(stage: Stage): () => void {
    const session = this.get(SESSION);
    const theme = this.get(QUERIES).watch(getCompanySetting, () => session.company && { params: session.company });
    const show = (backdrop: string | undefined): void => {
      stage.backdrop = backdrop;
      stage.invalidate();
    };
    return reaction(() => theme.data?.backgroundColor, show, { fireImmediately: true });
  }

  private update(
    change: Partial<Pick<LiveViewport, 'stage' | 'failure' | 'contextLost' | 'progress' | 'distance' | 'selection'>>,
  ): void {
    runInAction(() => Object.assign(this, change));
  }
}
