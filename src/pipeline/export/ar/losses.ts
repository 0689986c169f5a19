import type { Message } from '../../../contracts/message';
import type { Look } from '../../images/look';
import { lossMessages } from '../messages';

export type Platform = 'android' | 'ios';

/** What each phone does not show as the web viewer does. */
export class Losses {
  /** Keyed by text, so that a loss is listed once. */
  private readonly messages = { android: new Map<string, Message>(), ios: new Map<string, Message>() };

  /** Without a `platform`, it is lost on both. */
  add(loss: Message, platform?: Platform): void {
    for (const each of platform ? [platform] : (['android', 'ios'] as const))
      this.messages[each].set(loss.message, loss);
  }

  on(platform: Platform): Message[] {
    return [...this.messages[platform].values()];
  }
}

export const materialLabel = ({ name }: Look): Message =>
  name ? lossMessages.namedMaterial({ name }) : lossMessages.unnamedMaterial();
