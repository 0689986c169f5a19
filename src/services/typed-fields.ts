import { action, computed, makeObservable, observable } from 'mobx';
import type { SceneDocument } from '../contracts/document';
import { MessageError, toMessage, type Message } from '../contracts/message';
import { joined } from '../contracts/messages';

/** Text that is still in a field. */
export interface Typed {
  text: string;
  /** The field's name, for a message that is shown away from it. */
  label: string;
  /** Throws or rejects to refuse the text. */
  commit(): unknown;
  /** The document with the text in it, for crash recovery. */
  applyTo?(document: SceneDocument): SceneDocument;
  refusal?: Message;
}

/** Text that cannot become an edit as it is, for crash recovery. */
export type RefusedText = Required<Pick<Typed, 'text' | 'label' | 'refusal'>> & { key: string };

/** Holds text from its first key until it is accepted or dropped, so that it outlives its field and counts as unsaved. */
export class TypedFields {
  private readonly fields = observable.map<string, Typed>({}, { deep: false });
  private readonly committing = new WeakMap<Typed, Promise<Message | undefined>>();

  constructor() {
    makeObservable(this, { any: computed, set: action, drop: action, clear: action });
  }

  get any(): boolean {
    return this.fields.size > 0;
  }

  get all(): Typed[] {
    return [...this.fields.values()];
  }

  get(key: string): Typed | undefined {
    return this.fields.get(key);
  }

  set(key: string, typed: Typed): void {
    this.fields.set(key, typed);
  }

  drop(key: string): void {
    this.fields.delete(key);
  }

  clear(): void {
    this.fields.clear();
  }

  /** Resolves with the cause if the text is refused. It then stays. */
  async commit(key: string): Promise<Message | undefined> {
    const typed = this.fields.get(key);
    if (!typed) return undefined;
    const run = async (): Promise<Message | undefined> => {
      try {
        await typed.commit();
        if (this.fields.get(key) === typed) this.drop(key);
        return undefined;
      } catch (error) {
        const refusal = toMessage(error);
        if (this.fields.get(key) === typed) this.set(key, { ...typed, refusal });
        return refusal;
      }
    };
    // Leaving a field and Save may both commit it at once.
    return this.committing.get(typed) ?? this.committing.set(typed, run()).get(typed);
  }

  /** Resolves with the first refusal, under its field's name. */
  async commitAll(): Promise<Message | undefined> {
    const refusals = await Promise.all(
      [...this.fields].map(async ([key, { label }]) => {
        const cause = await this.commit(key);
        return cause && joined.about({ subject: label, cause });
      }),
    );
    return refusals.find(Boolean);
  }

  /** The document with the text in it, and the text that it would refuse. */
  applyTo(start: SceneDocument): { document: SceneDocument; refused: RefusedText[] } {
    let document = start;
    const refused: RefusedText[] = [];
    for (const [key, { text, label, applyTo }] of this.fields) {
      try {
        document = applyTo?.(document) ?? document;
      } catch (error) {
        refused.push({ key, text, label, refusal: toMessage(error) });
      }
    }
    return { document, refused };
  }

  /** It shows in its field again, and is refused until it is changed. */
  restore({ key, ...typed }: RefusedText): void {
    const refuse = (): never => {
      throw new MessageError(typed.refusal);
    };
    this.set(key, { ...typed, commit: refuse, applyTo: refuse });
  }
}
