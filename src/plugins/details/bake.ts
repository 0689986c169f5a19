import { AnimationChannel } from '@gltf-transform/core';
import { defineBake } from '../../pipeline/bake';
import { parts } from './model';

export default defineBake({
  slice: parts,
  // Runs after the materials' bake, which finds parts by the same keys.
  order: 10,
  apply(_, { hiddenParts }, { nodes }) {
    // Keep the node, since other parts or joints may be its children.
    for (const key of hiddenParts)
      nodes[key]?.setMesh(null).setSkin(null).setWeights([]).setExtension('EXT_mesh_gpu_instancing', null);
    for (const channel of hiddenParts.flatMap((key) => nodes[key]?.listParents() ?? []))
      if (channel instanceof AnimationChannel && channel.getTargetPath() === 'weights') channel.dispose();
  },
});
