import { MathUtils, Vector3 } from 'three';
import { hotspotsOf, playerOf, type Hotspot, type Hotspots, type Player, type Stage } from '../../stage';
import type { Annotation, Camera } from '../api';
import type { Host } from '../host';

const { degToRad, radToDeg } = MathUtils;

const describe = ({ uuid, title, desc }: Hotspot): Annotation => ({ id: uuid, title, text: desc });

/** Adapts the stage to the viewer's public API. */
export class SceneApi {
  readonly hotspots: Hotspots;
  readonly player: Player;

  constructor(
    readonly stage: Stage,
    host: Host,
  ) {
    const { view } = stage;
    const hotspots = (this.hotspots = hotspotsOf(stage));
    const player = (this.player = playerOf(stage));
    const lastEmitted: Record<string, string> = {
      camerachange: JSON.stringify(this.camera),
      animation: JSON.stringify(this.animation),
    };
    const emitIfChanged: Host['emit'] = (type, detail) => {
      if (!host.signal.aborted && lastEmitted[type] !== (lastEmitted[type] = JSON.stringify(detail)))
        host.emit(type, detail);
    };
    view.addEventListener('rest', () => emitIfChanged('camerachange', this.camera));
    hotspots.addEventListener('select', ({ hotspot }) =>
      emitIfChanged('annotation', hotspot ? describe(hotspot) : null),
    );
    // Deferred, since a change of variant stops the player and starts it again.
    player.addEventListener('change', () => setTimeout(() => emitIfChanged('animation', this.animation)));
  }

  get camera(): Camera {
    const { theta, phi, radius, target } = this.stage.view.orbit;
    const round = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;
    return {
      azimuth: round(radToDeg(theta)),
      elevation: round(90 - radToDeg(phi)),
      distance: round(radius),
      target: [round(target.x), round(target.y), round(target.z)],
    };
  }

  get annotations(): Annotation[] {
    return this.hotspots.list.map(describe);
  }

  get animations(): string[] {
    return this.player.clips.map(({ name }) => name);
  }

  get playing(): boolean {
    return this.player.playing;
  }

  private get animation(): { name: string | null; playing: boolean } {
    return { name: this.animations[this.player.index ?? -1] ?? null, playing: this.playing };
  }

  setCamera(camera: Partial<Camera>, animate: boolean): void {
    const now = this.camera;
    const { azimuth = now.azimuth, elevation = now.elevation, distance = now.distance, target = now.target } = camera;
    if (![azimuth, elevation, distance, target[0], target[1], target[2]].every(Number.isFinite) || distance <= 0)
      throw new Error('The camera takes finite numbers, and a distance above zero');
    const orbit = {
      theta: degToRad(azimuth),
      phi: degToRad(90 - elevation),
      radius: distance,
      target: new Vector3(...target),
    };
    this.stage.view[animate ? 'flyTo' : 'jumpTo'](orbit);
  }

  resetCamera(): void {
    const { view } = this.stage;
    this.hotspots.select(undefined);
    view.flyTo(view.startOrbit);
  }

  showAnnotation(wanted: string | number | null): void {
    const { hotspots } = this;
    const found = hotspots.list.find(({ uuid, title }, at) => wanted === at || wanted === uuid || wanted === title);
    if (!found && wanted !== null) throw new Error(`There is no annotation "${wanted}"`);
    hotspots.select(found?.uuid);
  }

  play(wanted: string | number = this.player.index ?? 0): void {
    const index = this.animations.findIndex((name, at) => wanted === at || wanted === name);
    if (index < 0) throw new Error(`There is no animation "${wanted}"`);
    this.player.play(index);
  }

  pause(): void {
    this.player.pause();
  }
}
