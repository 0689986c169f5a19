import { Color, DirectionalLight, MathUtils, type Scene } from 'three';
import { AMBIENT_SHARE, DEFAULT_ENVIRONMENT, DIRECT_IRRADIANCE, KEY_LIGHT } from '../contracts/studio';
import { decodeEnvironment, environmentTexture, evenEnvironment, type Environment } from './environment';

export interface Lighting {
  /** A bundled environment's name, or null for even light. */
  environment: string | null;
  /** Gives the address of an environment that is not bundled. */
  locate?(environment: string): Promise<string>;
  /** Degrees about the vertical, for the environment and the key light alike. */
  rotation: number;
  /** An intensity, where 1 is that of the neutral studio. */
  ambient: number;
  direct: number;
  ambientColour: string;
  directColour: string;
}

export const NEUTRAL_LIGHTING: Lighting = {
  environment: DEFAULT_ENVIRONMENT,
  rotation: 0,
  ambient: 1,
  direct: 1,
  ambientColour: '#ffffff',
  directColour: '#ffffff',
};

const ENVIRONMENTS_KEPT = 6;

/** An environment and one key light. Changing either compiles no shader. */
export class Lights {
  /** Fetches an environment's file. A host that has already started the download replaces this. */
  read = async (url: string): Promise<ArrayBuffer> => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`The environment did not load (HTTP ${response.status})`);
    return response.arrayBuffer();
  };

  private readonly key = new DirectionalLight();
  private readonly environments = new Map<string, Promise<Environment>>();
  private shown = '';
  private wanted = '';

  constructor(private readonly scene: Scene) {
    scene.add(this.key);
  }

  async set({ environment, locate, rotation, ambient, direct, ambientColour, directColour }: Lighting): Promise<void> {
    this.scene.environmentRotation.y = MathUtils.degToRad(rotation);
    this.key.position.set(...KEY_LIGHT).applyEuler(this.scene.environmentRotation);
    this.scene.environmentIntensity = ambient * AMBIENT_SHARE;
    this.key.intensity = direct * DIRECT_IRRADIANCE;
    this.key.color.set(directColour);

    const wanted = (this.wanted = `${environment} ${ambientColour}`);
    if (wanted === this.shown) return;
    const loaded = await this.load(environment ?? NEUTRAL_LIGHTING.environment!, locate);
    if (wanted !== this.wanted || wanted === this.shown) return;
    this.scene.environment?.dispose();
    this.scene.environment = environmentTexture(
      environment ? loaded : evenEnvironment(loaded),
      new Color(ambientColour),
    );
    this.shown = wanted;
  }

  /** Whether `set` has been called. */
  get chosen(): boolean {
    return this.wanted !== '';
  }

  dispose(): void {
    this.scene.environment?.dispose();
  }

  private load(name: string, locate: Lighting['locate']): Promise<Environment> {
    const { environments } = this;
    const download = async (): Promise<Environment> => {
      try {
        const url = locate ? await locate(name) : `/sdk/environments/${name}.env`;
        return decodeEnvironment(new Uint8Array(await this.read(url)));
      } catch (error) {
        environments.delete(name);
        throw error;
      }
    };
    if (environments.size > ENVIRONMENTS_KEPT) environments.delete(environments.keys().next().value!);
    return environments.get(name) ?? environments.set(name, download()).get(name)!;
  }
}
