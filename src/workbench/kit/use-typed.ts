import { compareStructural, computed } from 'mobx';
import { useContext, useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { issueMessage } from '../../contracts/issues';
import type { Message } from '../../contracts/message';
import { COMMANDS, InvalidInput, variantIndices, type Command, type Fields } from '../../core';
import { OPEN_MODEL, TypedFields, type Typed } from '../../services';
import { ServicesContext } from './hooks';
import { variantLabelIn } from './variant-label';

export interface TypedControl {
  /** For an input or a text area. */
  input: {
    value: string;
    'aria-invalid': boolean;
    onChange(event: unknown, data: { value: string }): void;
    onBlur(): void;
    onKeyDown(event: KeyboardEvent): void;
  };
  refusal?: Message;
  commit(): Promise<Message | undefined>;
  drop(): void;
}

/** A field that commits when it is left, or on Enter if it is one line, and reverts on Escape. Refused text stays in it. */
export function typedControl(
  fields: TypedFields,
  key: string,
  value: string,
  typedOf: (text: string) => Omit<Typed, 'text'>,
): TypedControl {
  const { text = value, refusal } = fields.get(key) ?? {};
  const commit = (): Promise<Message | undefined> => fields.commit(key);
  const drop = (): void => fields.drop(key);
  return {
    input: {
      value: text,
      'aria-invalid': refusal !== undefined,
      // The message goes at the first key: if it went on leaving the field, a button would move from under the click.
      onChange: (_, data) =>
        data.value === value ? drop() : fields.set(key, { ...typedOf(data.value), text: data.value }),
      onBlur: () => void commit(),
      onKeyDown({ key: pressed, target, nativeEvent }) {
        if (pressed === 'Enter' && target instanceof HTMLInputElement && !nativeEvent.isComposing) void commit();
        if (pressed === 'Escape') drop();
      },
    },
    refusal,
    commit,
    drop,
  };
}

export interface TypedEdit {
  edit: Command;
  /** Tells the field from the edit's others. */
  name: string;
  label: string;
  value: string;
  /** The value is the same in every variant. */
  modelWide?: boolean;
  /** The edit's arguments for a text. It throws for one that it cannot read, and gives none if its target is gone. */
  argsOf(text: string, variant: number): Fields | undefined;
}

/** Checks arguments first, for a message that is about the value and names neither the command nor the field. */
function checked({ args: schema }: Command, args: Fields): Fields {
  const [issue] = schema.safeParse(args).error?.issues ?? [];
  if (issue) throw new InvalidInput(issueMessage(issue));
  return args;
}

/** A field whose text becomes an edit of the open model. It keeps to the variant and the selection that it was typed for. */
export function useTypedEdit({ edit, name, label, value, modelWide, argsOf }: TypedEdit): TypedControl {
  const get = useContext(ServicesContext);
  const [own] = useState(() => new TypedFields());
  const { scene, typed } = get(OPEN_MODEL);
  const commands = get(COMMANDS);
  // Computed, so that a drag elsewhere does not render the field again.
  const context = useMemo(
    () => computed(() => commands.find(edit.id)?.context?.(get) ?? {}, { equals: compareStructural }),
    [commands, edit, get],
  ).get();
  const variant = scene && !modelWide ? scene.variant : 0;
  const isEdit = edit.kind === 'edit' && scene !== undefined;
  // Only what was chosen is kept. Any other context is worked out when the text is committed.
  const chosen = Object.fromEntries(
    Object.entries(context).filter(([field]) => commands.find(edit.id)?.choices?.[field]),
  );

  const fields = isEdit ? typed : own;
  const key = JSON.stringify([edit.id, name, variant, chosen]);
  const last = useRef({ key, value });
  useEffect(() => {
    // Another control has set the value, in place of the refused text.
    if (last.current.key === key && last.current.value !== value && fields.get(key)?.refusal) fields.drop(key);
    last.current = { key, value };
  }, [fields, key, value]);

  return typedControl(fields, key, value, (text) => {
    const call = (): { args: Fields; target?: number } | undefined => {
      const isThere = commands.find(edit.id) && (!scene || variantIndices(scene.document).includes(variant));
      const given = isThere ? argsOf(text, variant) : undefined;
      return (
        given && {
          args: checked(edit, { ...chosen, ...given }),
          target: isEdit && !modelWide && scene.variant !== variant ? variant : undefined,
        }
      );
    };
    const isOneOfMany = isEdit && !modelWide && scene.document.variants.length > 1;
    return {
      label: isOneOfMany ? `${variantLabelIn(get, scene.document, variant)} · ${label}` : label,
      commit() {
        const { args, target } = call() ?? {};
        return args && commands.execute(edit, target === undefined ? args : { ...args, variant: target });
      },
      applyTo(document) {
        const { args, target } = call() ?? {};
        return args && isEdit
          ? scene.edited(edit, { ...context, ...edit.args.parse(args) }, target, document)
          : document;
      },
    };
  });
}
