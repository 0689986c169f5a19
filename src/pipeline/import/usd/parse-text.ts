// Reads a text layer.
import { posix } from 'node:path';
import { textBytes } from '../text-bytes';
import type { Budget } from './budget';
import {
  NUMERIC_SETTINGS,
  variantsOf,
  type ArcKind,
  type Layer,
  type ListEdit,
  type PrimSpec,
  type PropertySpec,
  type Target,
} from './layer';
import { Scanner } from './text-scanner';
import { lazySamples, lazyValue, readList } from './text-values';

type Edit = keyof ListEdit<unknown>;

const EDITS = new Set(['add', 'prepend', 'append', 'delete', 'reorder']);
const QUALIFIERS = new Set(['custom', 'uniform', 'varying', 'config']);
const ARC_KINDS = new Set(['inherits', 'references', 'payload', 'specializes']);

const absolute = (path: string, from: string): string =>
  !path || path.startsWith('/') ? path : posix.join(from, path).replace('/.', '.');

class TextParser {
  readonly layer: Layer;

  constructor(private readonly scanner: Scanner) {
    this.layer = { path: scanner.file.path, root: { specifier: 'def' }, subLayers: [], assets: new Set() };
  }

  parse(): Layer {
    const { scanner, layer } = this;
    this.metadata((key) => {
      const setting = NUMERIC_SETTINGS.find((name) => name === key);
      if (setting) layer[setting] = Number(scanner.word());
      else if (key === 'defaultPrim' || key === 'upAxis') layer[key] = scanner.quoted();
      else if (key === 'subLayers') layer.subLayers = readList(scanner, () => this.target('/'));
      else this.skip();
    });
    while (scanner.peek()) this.statement(layer.root, '', 0);
    return layer;
  }

  /** A statement's first word, after the way in which it edits a list. */
  private keyword(): { edit: Edit; word: string } {
    this.scanner.file.budget.spend('records');
    const first = this.scanner.word();
    return EDITS.has(first) ? { edit: first as Edit, word: this.scanner.word() } : { edit: 'explicit', word: first };
  }

  private skip(): void {
    const isAsset = this.scanner.peek() === '@';
    this.scanner.skipValue();
    if (isAsset && this.scanner.peek() === '<') this.scanner.skipValue();
  }

  /** The entries in round brackets, if there are any. `read` takes each one's value. */
  private metadata(read: (key: string, edit: Edit) => void): void {
    const { scanner } = this;
    if (!scanner.take('(')) return;
    while (!scanner.take(')')) {
      // A bare string is a comment.
      if (scanner.isQuote()) scanner.skipValue();
      else {
        const { edit, word } = this.keyword();
        scanner.expect('=');
        read(word, edit);
      }
      scanner.take(',');
    }
  }

  private target(from: string): Target {
    const { scanner } = this;
    const asset = scanner.peek() === '@' ? scanner.quoted() : undefined;
    const path = asset === undefined || scanner.peek() === '<' ? absolute(scanner.quoted(), from) : '';
    const target = { asset: asset ?? '', path, offset: 0, scale: 1 };
    if (asset) this.layer.assets.add(asset);
    this.metadata((key) => {
      if (key === 'offset' || key === 'scale') target[key] = Number(scanner.word());
      else this.skip();
    });
    return target;
  }

  private selections(): Map<string, string> {
    const { scanner } = this;
    const selections = new Map<string, string>();
    scanner.expect('{');
    while (!scanner.take('}')) {
      this.keyword();
      const set = scanner.isQuote() ? scanner.quoted() : scanner.word();
      scanner.expect('=');
      selections.set(set, scanner.quoted());
    }
    return selections;
  }

  /** The metadata and the contents of a prim or a variant. */
  private body(prim: PrimSpec, path: string, depth: number): PrimSpec {
    const { scanner } = this;
    scanner.file.budget.check('nodeDepth', depth);
    scanner.file.budget.check('lineLength', path.length);
    scanner.file.budget.spend('pieces');
    this.metadata((key, edit) => {
      if (key === 'clips') prim.hasClips = true;
      if (key === 'active') prim.active = !/^(false|0)$/i.test(scanner.word());
      else if (key === 'inactiveIds') (prim.inactiveIds ??= {})[edit] = readList(scanner, () => Number(scanner.word()));
      else if (key === 'variants') prim.selections = this.selections();
      else if (!ARC_KINDS.has(key)) this.skip();
      else ((prim.arcs ??= {})[key as ArcKind] ??= {})[edit] = readList(scanner, () => this.target(path));
    });
    scanner.expect('{');
    while (!scanner.take('}')) this.statement(prim, path, depth);
    return prim;
  }

  private statement(owner: PrimSpec, path: string, depth: number): void {
    const { scanner } = this;
    const { edit, word } = this.keyword();
    if (word === 'def' || word === 'over' || word === 'class') {
      const type = scanner.isQuote() ? undefined : scanner.word();
      const name = scanner.quoted();
      // The second of one name would take the place of the first.
      if (owner.children?.has(name)) throw scanner.error();
      (owner.children ??= new Map()).set(name, this.body({ specifier: word, type }, `${path}/${name}`, depth + 1));
    } else if (word === 'variantSet') {
      const variants = variantsOf(owner, scanner.quoted());
      scanner.expect('=');
      scanner.expect('{');
      while (!scanner.take('}')) variants.set(scanner.quoted(), this.body({ specifier: 'over' }, path, depth + 1));
    } else if (edit === 'reorder' && scanner.take('=')) scanner.skipValue();
    else if (depth) this.property(owner, path, word, edit);
    else throw scanner.error();
  }

  private property(owner: PrimSpec, path: string, first: string, edit: Edit): void {
    const { scanner } = this;
    let type = first;
    while (QUALIFIERS.has(type)) type = scanner.word();
    if (scanner.take('[')) {
      scanner.expect(']');
      type += '[]';
    }
    const [name = '', part] = scanner.word().split('.', 2);
    const property: PropertySpec = (owner.properties ??= new Map()).getOrInsert(name, { type });
    if (scanner.take('=')) {
      if (type === 'rel' || part === 'connect')
        (property.targets ??= {})[edit] = readList(scanner, () => absolute(scanner.quoted(), path));
      else if (part === 'timeSamples') property.samples = lazySamples(scanner, type);
      else if (part) scanner.skipValue();
      else property.value = lazyValue(scanner, type);
      if (part === 'spline') property.hasSpline = true;
    }
    this.metadata((key) => {
      if (key === 'interpolation' || key === 'bindMaterialAs') property[key] = scanner.quoted();
      else if (key === 'elementSize') property[key] = Number(scanner.word());
      else this.skip();
    });
  }
}

export function parseText(path: string, bytes: Uint8Array, budget: Budget): Layer {
  // The header is a comment.
  return new TextParser(new Scanner({ path, bytes: textBytes(bytes).bytes, budget })).parse();
}
