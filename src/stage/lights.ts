import { Color, DirectionalLight, type Scene } from 'three';
import { decodeEnvironment, environmentTexture, evenEnvironment, type Environment } from './environment';

export interface Lighting {
  /** A bundled environment's name, or null for even light. */
  environment: string | null;
  /** One is the neutral studio's strength. */
  ambient: number;
  direct: number;
  ambientColour: string;
  directColour: string;
}

export const NEUTRAL_LIGHTING: Lighting = {
  environment: 'plinth-studio',
  ambient: 1,
  direct: 1,
  ambientColour: '#ffffff',
  directColour: '#ffffff',
};

/** Together they give a surface about the light that the whole studio would. */
const AMBIENT_SHARE = 0.85;
const DIRECT_IRRADIANCE = 0.8;

/** An environment and one key light. Changing either compiles no shader. */
export class Lights {
  private readonly key = new DirectionalLight();
  private readonly environments = new Map<string, Promise<Environment>>();
  private shown = '';
  private wanted = '';

  constructor(
    private readonly scene: Scene,
    private readonly environmentsUrl: URL,
  ) {
    // Where the studio's main softbox is.
    this.key.position.set(-0.5, 0.75, 0.7);
    scene.add(this.key);
  }

  async set({ environment, ambient, direct, ambientColour, directColour }: Lighting): Promise<void> {
    this.scene.environmentIntensity = ambient * AMBIENT_SHARE;
    this.key.intensity = direct * DIRECT_IRRADIANCE;
    this.key.color.set(directColour);

    const wanted = (this.wanted = `${environment} ${ambientColour}`);
    if (wanted === this.shown) return;
    const loaded = await this.load(environment ?? NEUTRAL_LIGHTING.environment!);
    if (wanted !== this.wanted || wanted === this.shown) return;
    this.scene.environment?.dispose();
    this.scene.environment = environmentTexture(
      environment ? loaded : evenEnvironment(loaded),
      new Color(ambientColour),
    );
    this.shown = wanted;
  }

  /** Whether anything has asked for light yet. */
  get chosen(): boolean {
    return this.wanted !== '';
  }

  dispose(): void {
    this.scene.environment?.dispose();
  }

  private load(name: string): Promise<Environment> {
    const fetchIt = async (): Promise<Environment> => {
      try {
        const response = await fetch(new URL(`${name}.env`, this.environmentsUrl));
        if (!response.ok) throw new Error(`The environment "${name}" did not load (HTTP ${response.status})`);
        return await decodeEnvironment(response.body!);
      } catch (error) {
        this.environments.delete(name);
        throw error;
      }
    };
    return this.environments.get(name) ?? this.environments.set(name, fetchIt()).get(name)!;
  }
}
