import { Badge } from '@fluentui/react-components';
import { computed } from 'mobx';
import { observer } from 'mobx-react-lite';
import { useMemo, type ReactNode } from 'react';
import { offeredOf } from '../../core';
import { OPEN_MODEL } from '../../services';
import { useService, useT } from './hooks';
import { StatusBadge } from './StatusBadge';

/** Whether visitors see one of the open model's variants. */
export const VariantBadge = observer(function VariantBadge({ index }: { index: number }): ReactNode {
  const { record, scene } = useService(OPEN_MODEL);
  const t = useT();
  const { status = 'DRAFT', heldBack } = record?.variantInfo.find((info) => info.index === index) ?? {};
  const discontinued = useMemo(
    () => computed(() => scene !== undefined && !offeredOf(scene.document).includes(index)),
    [scene, index],
  ).get();
  if (!heldBack && !discontinued) return <StatusBadge status={status} />;
  return (
    <Badge appearance="tint" color={discontinued ? 'informative' : 'warning'} style={{ flex: 'none' }}>
      {t(discontinued ? 'status.discontinued' : 'status.heldBack')}
    </Badge>
  );
});
