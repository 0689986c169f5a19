import { Input, type InputProps } from '@fluentui/react-components';
import { useState, type KeyboardEvent, type ReactNode } from 'react';

type Props = Omit<InputProps, 'value' | 'onChange'> & { value: string; onCommit(text: string): void };

/** A text field that commits on Enter or blur, and reverts on Escape. */
export function CommitInput({ value, onCommit, ...rest }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  const commit = (): void => {
    if (typed !== undefined && typed !== value) onCommit(typed);
    setTyped(undefined);
  };
  const onKeyDown = ({ key, nativeEvent }: KeyboardEvent): void => {
    if (key === 'Enter' && !nativeEvent.isComposing) commit();
    if (key === 'Escape') setTyped(undefined);
  };
  return (
    <Input
      {...rest}
      value={typed ?? value}
      onChange={(_, data) => setTyped(data.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}
