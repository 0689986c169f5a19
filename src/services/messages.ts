import { action, makeObservable, observableRef } from 'mobx';
import { plainMessage, toMessage, type Message } from '../contracts/message';
import { token } from '../core';

export interface Snackbar {
  id: number;
  variant: 'success' | 'error' | 'warning' | 'info';
  message: Message;
}

export interface Question {
  title: string;
  text: string;
  /** The label of the button that says yes. */
  accept: string;
  dangerous?: boolean;
}

/** Rejects a command whose user said no, or that shows its own failure. It gets no snackbar. */
export class Handled extends Error {}

const MAX_SNACKBARS = 5;

/** Snackbars and confirm dialogs. */
export class Messages {
  snackbars: readonly Snackbar[] = [];
  question: Question | undefined = undefined;
  private reply?: (accepted: boolean) => void;
  private lastId = 0;

  constructor() {
    makeObservable(this, {
      snackbars: observableRef,
      question: observableRef,
      show: action,
      dismiss: action,
      confirm: action,
      answer: action,
    });
  }

  /** A string must be translated already. */
  show(variant: Snackbar['variant'], text: string | Message): void {
    const message = typeof text === 'string' ? plainMessage(text) : text;
    const others = this.snackbars.filter((snackbar) => snackbar.message.message !== message.message);
    this.snackbars = [...others, { id: ++this.lastId, variant, message }].slice(-MAX_SNACKBARS);
  }

  /** For the `catch` of whatever a user started. */
  readonly showError = (error: unknown): void => {
    if (!(error instanceof Handled)) this.show('error', toMessage(error));
  };

  dismiss(id: number): void {
    this.snackbars = this.snackbars.filter((snackbar) => snackbar.id !== id);
  }

  confirm(question: Question): Promise<boolean> {
    this.answer(false);
    this.question = question;
    return new Promise((resolve) => (this.reply = resolve));
  }

  answer(accepted: boolean): void {
    this.reply?.(accepted);
    this.question = this.reply = undefined;
  }
}

export const MESSAGES = token<Messages>('messages');
