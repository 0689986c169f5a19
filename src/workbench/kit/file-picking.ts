import { fromEvent, type FileWithPath } from 'file-selector';
import type { ChosenFile } from '../../services';

export function chosenFiles(files: FileList | null): ChosenFile[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Opens the browser's picker. Resolves with no files when the user cancels. */
export function pickFiles({ accept = '', multiple = true, folder = false } = {}): Promise<ChosenFile[]> {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept,
    multiple,
    webkitdirectory: folder,
  });
  return new Promise((resolve) => {
    for (const name of ['change', 'cancel']) input.addEventListener(name, () => resolve(chosenFiles(input.files)));
    input.click();
  });
}

/** The dropped files, with those in dropped folders. Call it during the event, after which the browser clears the data. */
export async function droppedFiles(dataTransfer: DataTransfer): Promise<ChosenFile[]> {
  const files = (await fromEvent({ type: 'drop', dataTransfer })) as FileWithPath[];
  return files.map((file) => ({ path: file.relativePath.replace(/^\.?\//, ''), file }));
}
