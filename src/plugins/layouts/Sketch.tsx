import type { ReactNode } from 'react';
import type { LayoutNode } from '../../contracts/layout';
import type { Panel } from '../../workbench/kit';
import styles from './layouts.module.css';

/** A layout's thumbnail: a box for each stack, with the icon of its active panel. */
export function Sketch({ node, panels }: { node: LayoutNode; panels: Panel[] }): ReactNode {
  if ('children' in node)
    return (
      <span className={styles.split} style={{ flexGrow: node.size, flexDirection: node.direction }}>
        {node.children.map((child, at) => (
          <Sketch key={at} node={child} panels={panels} />
        ))}
      </span>
    );
  const front = [node.active, ...node.panels].flatMap((id) => panels.find((panel) => panel.id === id) ?? [])[0];
  return (
    <span className={styles.stack} style={{ flexGrow: node.size }} data-kind={front?.dock ?? 'missing'}>
      {front?.icon && <front.icon />}
    </span>
  );
}
