// Small 3MF files, made on the spot.
import { zipSync } from 'fflate';

/** A rectangle of 200 × 100 in X and Z, which faces the front. `first` and `second` are its triangles' attributes. */
export const panel = (
  id,
  attributes = '',
  first = '',
  second = first,
) => `<object id="${id}" ${attributes}><mesh><vertices>
<vertex x="0" y="0" z="0"/><vertex x="200" y="0" z="0"/><vertex x="200" y="0" z="100"/><vertex x="0" y="0" z="100"/></vertices>
<triangles><triangle v1="0" v2="1" v3="2" ${first}/><triangle v1="0" v2="2" v3="3" ${second}/></triangles></mesh></object>`;

export const movedBy = (x) => `transform="1 0 0 0 1 0 0 0 1 ${x} 0 0"`;

export const modelPart = (
  resources,
  items = '<item objectid="1"/>',
  attributes = '',
) => `<?xml version="1.0" encoding="UTF-8"?>
<model ${attributes} xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02" xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06">
<resources>${resources}</resources><build>${items}</build></model>`;

export function threeMfFile(model, others = {}) {
  const parts = {
    '_rels/.rels':
      '<Relationships><Relationship Target="/3D/main.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>',
    '3D/main.model': model,
    ...others,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, content]) => [name, Buffer.from(content)])), {
    mtime: '2026-01-01',
  });
}

export const BASE_MATERIALS =
  '<basematerials id="5"><base name="Red" displaycolor="#FF0000"/><base name="Glass" displaycolor="#0000FF80"/></basematerials>';
export const TEXTURE = `<m:texture2d id="6" path="/3D/a.png" contenttype="image/png"/>
<m:texture2dgroup id="7" texid="6"><m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0"/><m:tex2coord u="1" v="1"/></m:texture2dgroup>`;
export const COLOURS = '<m:colorgroup id="8"><m:color color="#FF0000"/><m:color color="#00FF00"/></m:colorgroup>';

/** Has a little of everything. */
export const RICH_3MF = modelPart(
  `${BASE_MATERIALS}${TEXTURE}${COLOURS}<m:multiproperties id="9" pids="5 7"><m:multi pindices="0 1"/></m:multiproperties>
${panel(1, 'pid="5" pindex="1"', 'pid="7" p1="0" p2="1" p3="2"', '')}${panel(2, '', 'pid="8" p1="0" p2="1" p3="0"', 'pid="9" p1="0"')}
<object id="3"><components><component objectid="1"/><component objectid="2" ${movedBy(300)}/></components></object>`,
  `<item objectid="3"/><item objectid="1" ${movedBy(600)}/>`,
  'unit="centimeter"',
);
