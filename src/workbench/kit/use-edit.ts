import { computed } from 'mobx';
import { useContext, useEffect, useMemo, useRef, type RefObject } from 'react';
import { COMMANDS, WORKSPACE, type Command, type Fields, type Slice } from '../../core';
import { I18N } from '../../services';
import { describeArguments, type Argument } from './arguments';
import { ServicesContext, useRefusal, useRun, useService } from './hooks';
import { fieldLabel } from './labels';
import { useTypedEdit, type TypedControl } from './use-typed';

/** A control that shows one field of a slice, and changes it through the edit's argument of the same name. */
export interface EditProps<T extends Fields> {
  /** An action serves too, except for a drag, which has to be previewed. */
  edit: Command;
  /** Without it, the value is the edit's `current` one. */
  slice?: Slice<T>;
  field: keyof T & string;
  disabled?: boolean;
  /** In place of the argument's. */
  label?: string;
}

export interface EditControl<V> {
  value: V;
  label: string;
  argument: Argument;
  disabled: boolean;
  set(value: V): void;
}

export function useEdit<V, T extends Fields>({ edit, slice, field, disabled, label }: EditProps<T>): EditControl<V> {
  const run = useRun();
  const get = useContext(ServicesContext);
  // Computed, so that the control renders again only when its own field changes.
  const value = useMemo(
    () =>
      computed(
        () =>
          (slice
            ? (get(WORKSPACE).scene?.read(slice) ?? slice.defaults)
            : get(COMMANDS).find(edit.id)?.current?.(get))?.[field],
      ),
    [get, edit, slice, field],
  );
  const argument = describeArguments(edit).find(({ name }) => name === field);
  if (!argument) throw new Error(`${edit.id} has no argument "${field}"`);
  return {
    argument,
    value: value.get() as V,
    label: label ?? fieldLabel(get(I18N), edit, field),
    disabled: useRefusal(edit) !== undefined || Boolean(disabled),
    set: (value) => run(edit, { [field]: value }),
  };
}

/** Previews a drag on a native input, then runs one command, so it is one undo step. Escape cancels it. */
export function useDrag(
  edit: Command,
  field: string,
): { input: RefObject<HTMLInputElement | null>; move(value: unknown): void } {
  const commands = useService(COMMANDS);
  const run = useRun();
  const input = useRef<HTMLInputElement>(null);
  const drag = useMemo(() => {
    let pending: Fields | undefined;
    let held = false;
    let dropped = false;
    const release = (): void => {
      if (pending) run(edit, pending);
      pending = undefined;
    };
    const listen = (element: HTMLInputElement, signal: AbortSignal): void => {
      const letGo = (): void => {
        release();
        held = dropped = false;
      };
      const escape = (event: KeyboardEvent): void => {
        if (event.key !== 'Escape' || !pending) return;
        pending = undefined;
        dropped = held;
        commands.endPreview();
        event.stopPropagation();
      };
      element.addEventListener('pointerdown', () => (held = true), { signal });
      for (const name of ['change', 'blur']) element.addEventListener(name, release, { signal });
      for (const name of ['pointerup', 'pointercancel'])
        window.addEventListener(name, () => held && letGo(), { signal });
      window.addEventListener('keydown', escape, { signal, capture: true });
      signal.addEventListener('abort', () => pending && commands.endPreview());
    };
    const move = (value: unknown): void => {
      if (dropped) return;
      pending = { [field]: value };
      if (edit.kind === 'edit') commands.preview(edit, pending);
    };
    return { listen, move };
  }, [commands, run, edit, field]);

  useEffect(() => {
    const listening = new AbortController();
    if (input.current) drag.listen(input.current, listening.signal);
    return () => listening.abort();
  }, [drag]);
  return { input, move: drag.move };
}

/** The text field of an edit's control. `read` gives the value for a text, or nothing for no change, or throws. */
export function useEditText<T extends Fields>(
  { edit, slice, field }: EditProps<T>,
  label: string,
  value: string,
  read: (text: string) => unknown = (text) => text,
): TypedControl {
  const modelWide = slice?.scope === 'model';
  function argsOf(text: string): Fields | undefined {
    const wanted = read(text);
    return wanted === undefined ? undefined : { [field]: wanted };
  }
  return useTypedEdit({ edit, name: field, label, value, modelWide, argsOf });
}
