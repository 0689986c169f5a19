import { observer } from 'mobx-react-lite';
import type { ReactNode } from 'react';
import type { Figures } from './contract/endpoints';
import { I18N } from '../../services';
import { useService, useT } from '../../workbench/kit';
import { arRate, COLUMNS } from './analytics';
import styles from './analytics.module.css';
import { percent } from './figures';

/** A row's four figures. `children` is shown beside the views. */
export const FigureCells = observer(function FigureCells({
  row,
  children,
}: {
  row: Figures;
  children?: ReactNode;
}): ReactNode {
  const i18n = useService(I18N);
  return (
    <>
      <td>
        {children} {i18n.number(row.count)}
      </td>
      <td>{i18n.number(row.arCount)}</td>
      <td>{i18n.number(row.addedToCollection)}</td>
      <td>{percent(i18n, arRate(row))}</td>
    </>
  );
});

export const FigureTable = observer(function FigureTable({
  head,
  rows,
}: {
  head: string;
  rows: (Figures & { label: string })[];
}): ReactNode {
  const t = useT();
  return (
    <table className={`${styles.table} ${styles.figures}`} aria-label={head}>
      <thead>
        <tr>
          <th>{head}</th>
          {COLUMNS.map((column) => (
            <th key={column}>{t(`analytics.field.column.${column}`)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr key={`${at} ${row.label}`}>
            <th scope="row">
              <bdi>{row.label}</bdi>
            </th>
            <FigureCells row={row} />
          </tr>
        ))}
      </tbody>
    </table>
  );
});
