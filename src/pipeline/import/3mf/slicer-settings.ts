// Slicers keep names, filaments and the kind of each piece beside the model. Without them a modifier's box is a solid.
import { unescaped, type XmlListener } from '../xml/xml-stream';
import type { Package } from './package';

const MAX_SETTINGS_BYTES = 2_000_000;

export interface Settings {
  name?: string;
  /** Counted from 1. */
  filament?: number;
  /** Such as `normal_part`, `ModelPart`, `modifier_part` or `SupportBlocker`. */
  kind?: string;
}

export interface ObjectSettings extends Settings {
  /** Bambu Studio and OrcaSlicer make each piece a component, and name its object. */
  parts: Map<number, Settings>;
  /** PrusaSlicer joins the pieces into one mesh, and names each one's last triangle. */
  volumes: (Settings & { last: number })[];
}

export interface SlicerSettings {
  objects: Map<number, ObjectSettings>;
  /** Each filament's `#rrggbb`, if it has one. */
  colours: (string | undefined)[];
}

export const isPrinted = ({ kind }: Settings): boolean => !kind || /^(normal_part|ModelPart)$/.test(kind);

async function readColours(files: Package): Promise<SlicerSettings['colours']> {
  const bytes =
    (await files.read('/metadata/project_settings.config')) ?? (await files.read('/metadata/slic3r_pe.config'));
  const text = new TextDecoder().decode(bytes?.subarray(0, MAX_SETTINGS_BYTES));
  const listAt = (pattern: RegExp) =>
    pattern
      .exec(text)?.[1]
      ?.split(/[,;]/)
      .map((entry) => /#[\da-f]{6}/i.exec(entry)?.[0]);
  const bambu = listAt(/"filament_colour"\s*:\s*\[([^\]]{0,2000})/);
  const extruders = listAt(/^; extruder_colour = (.{0,2000})/m);
  const filaments = listAt(/^; filament_colour = (.{0,2000})/m);
  return bambu ?? (filaments ?? extruders ?? []).map((colour, at) => extruders?.[at] ?? colour);
}

export async function readSlicerSettings(files: Package): Promise<SlicerSettings> {
  const objects = new Map<number, ObjectSettings>();
  let object: ObjectSettings | undefined;
  let piece: Settings | undefined;
  const listener: XmlListener = {
    open(name, { id, subtype, lastid, key, value }) {
      files.countRecord();
      const owner = piece ?? object;
      if (name === 'object') objects.set(Number(id), (object = { parts: new Map(), volumes: [] }));
      if (name === 'part') object?.parts.set(Number(id), (piece = { kind: subtype }));
      if (name === 'volume') {
        object?.volumes.push({ last: Number(lastid) });
        piece = object?.volumes.at(-1);
      }
      if (name !== 'metadata' || !owner) return;
      if (key === 'name') owner.name = unescaped(value);
      if (key === 'extruder') owner.filament = Number(value) || undefined;
      if (key === 'volume_type') owner.kind = value;
      if (key === 'modifier' && value === '1') owner.kind ??= 'ParameterModifier';
    },
    close(name) {
      if (name === 'object') object = undefined;
      if (name === 'part' || name === 'volume') piece = undefined;
    },
  };
  await files.readXml('/metadata/model_settings.config', listener);
  await files.readXml('/metadata/slic3r_pe_model.config', listener);
  return { objects, colours: await readColours(files) };
}
