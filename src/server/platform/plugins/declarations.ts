// An outside plugin's company settings and columns, which its `model.ts` exports, and its model formats.
import type { Columns } from '../../../contracts/columns';
import { FROM_PHOTO } from '../../../contracts/conversion';
import { describeFields } from '../../../contracts/fields';
import { isAccepted } from '../../../contracts/files';
import { formatSchema, type Format } from '../../../contracts/formats';
import { MessageError } from '../../../contracts/message';
import { validate } from '../../../core';
import type { CompanySetting } from '../../../core/company-setting';
import { outsidePluginMessages as messages } from './messages';

export interface Declarations {
  companySettings: (CompanySetting & { plugin: string })[];
  columns: (Columns & { plugin: string })[];
}

function checkColumns({ slice, edit, fields }: Columns, exported: unknown[]): void {
  if (!exported.includes(slice) || !exported.includes(edit)) throw new MessageError(messages.columnsNotOwn());
  const described = describeFields(edit.args);
  for (const field of fields) {
    const kind = described.find(({ name }) => name === field)?.kind;
    const isStructure = kind === 'text' && typeof (slice.defaults[field] ?? '') !== 'string';
    if (!kind || isStructure || !(field in slice.schema.shape))
      throw new MessageError(messages.notAColumn({ field, edit: edit.id }));
  }
}

/** Throws for one that could not work, or whose key is among the `others`. */
export function declarationsIn(plugin: string, model: object = {}, others: Declarations): Declarations {
  const exported = [...new Set(Object.values(model))] as (CompanySetting | Columns | undefined)[];
  const settings = exported.filter((item) => item?.kind === 'companySetting');
  const columns = exported.filter((item) => item?.kind === 'columns');
  for (const { key, schema, defaults } of settings) {
    const taken = others.companySettings.find((other) => other.key === key);
    if (taken) throw new MessageError(messages.nameTaken({ name: key, plugin: taken.plugin }));
    validate(schema, defaults, key);
  }
  for (const each of columns) checkColumns(each, exported);
  return {
    companySettings: settings.map((setting) => ({ ...setting, plugin })),
    columns: columns.map((each) => ({ ...each, plugin })),
  };
}

/** The table of formats with a plugin's added. Throws for one that would take the place of another, or of an image. */
export function withFormats(table: Format[], added: Format[]): Format[] {
  return added.reduce((formats, format) => {
    const { id, extensions } = validate(formatSchema, format, 'model-format.ts');
    const name = [FROM_PHOTO, ...formats.map((other) => other.id)].includes(id)
      ? id
      : extensions.find((extension) => isAccepted(`model.${extension}`, formats));
    if (name) throw new MessageError(messages.formatTaken({ name }));
    return [...formats, format];
  }, table);
}
