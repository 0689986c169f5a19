import { readSlice, WORKSPACE } from '../../core';
import { useService, useT, useTypedEdit, type TypedControl } from '../../workbench/kit';
import { annotations, describe, type Annotation } from './model';

/** An annotation's text. Its row and its pin's box share what is typed. */
export function useText({ uuid, title, desc }: Annotation): TypedControl {
  const { scene } = useService(WORKSPACE);
  return useTypedEdit({
    edit: describe,
    name: uuid,
    label: useT()('annotations.named', { number: title }),
    value: desc,
    argsOf(text, variant) {
      const at = readSlice(scene!.document, annotations, variant).annotations.findIndex((each) => each.uuid === uuid);
      return at < 0 ? undefined : { annotation: at + 1, desc: text };
    },
  });
}
