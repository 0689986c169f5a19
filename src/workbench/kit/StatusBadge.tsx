import { Badge } from '@fluentui/react-components';
import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Model } from '../../contracts/model';
import { useT } from './hooks';

const COLOURS = { PUBLISHED: 'success', DRAFT: 'brand', PENDING: 'warning' } as const;

export const StatusBadge = observer(function StatusBadge({ status }: { status: Model['status'] }): ReactNode {
  return (
    <Badge appearance="tint" color={COLOURS[status]} style={{ flex: 'none' }}>
      {useT()(`status.${status}`)}
    </Badge>
  );
});
