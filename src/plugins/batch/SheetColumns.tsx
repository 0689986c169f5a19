import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import { useRun, useService, useT } from '../../workbench/kit';
import { ColumnMapping } from '../../workbench/kit/Mapping';
import { BATCHES } from './batches';
import { mapColumns } from './catalogue-actions';

const SIDE = /^(stated(?:Width|Height|Depth))(.*)$/;

/** How the file that is being imported is read. */
export const SheetColumns = observer(function SheetColumns(): ReactNode {
  const { sheet } = useService(BATCHES);
  const run = useRun();
  const t = useT();
  if (!sheet) return null;
  const labelOf = ({ id, title }: { id: string; title?: string }): string => {
    const [, side = id, unit] = SIDE.exec(id) ?? [];
    const label = title ?? t(`catalogue.meaning.${side}`);
    return unit ? `${label} (${unit})` : label;
  };
  return (
    <ColumnMapping
      columns={sheet.columns}
      meanings={sheet.meanings.map(({ id }) => id)}
      labels={Object.fromEntries(sheet.meanings.map((meaning) => [meaning.id, labelOf(meaning)]))}
      needsAnswer={Boolean(sheet.problem)}
      onChange={(columns) => run(mapColumns, { columns })}
    />
  );
});
