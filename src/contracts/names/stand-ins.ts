// Whether an image may be the one that a reference means, though their names differ because one was garbled.
import { extensionOf, withoutExtension } from '../files';
import { encodingsOf, fromByteString, isAscii } from './code-pages';

/** Words that say what an image is for. A `picture` shows the product, and is no texture. */
const ROLES = {
  picture:
    /preview|render|thumb|screen|photo|cover|poster|logo|sample|^(img|dsc)[_-]?\d|プレビュー|サムネ|レンダ|写真|見本|完成|[预預][览覽]|效果|渲染|[缩縮]略|截[图圖]|照片|미리\s?보기|렌더|썸네일|사진/i,
  normal: /normal|bump|(^|[^a-z])(nrm|norm?|nml)([^a-z]|$)|[_-]n$|法[線线]|ノーマル|バンプ|凹凸|노[멀말]|법선/i,
  data: /rough|gloss|metal(lic|ness)|specular|occlusion|height|displace|opacity|alpha|mask|(^|[^a-z])(ao|orm|spec|disp)([^a-z]|$)|粗|ラフネス|金属度|高光|러프/i,
};
export type ImageRole = keyof typeof ROLES | 'colour';

/** What a program writes for a letter that it cannot encode. */
const LOST = /[?\ufffd]|^_+(?=_|$)/;
/** A run of letters that are not ASCII, with the ASCII second bytes among them, or of their escapes. */
const GARBLED = /(?:\P{ASCII}(?:[@-^`-~](?![a-z]{2}))?|%[\da-f]{2}|\?)+/giu;

const typeOf = (name: string): string => extensionOf(name).replace('jpeg', 'jpg').replace('tiff', 'tif');

/** Whether a name has, or had, letters that depend on a code page. */
export function isGarbled(name: string): boolean {
  const stem = withoutExtension(name);
  return !isAscii(stem) || LOST.test(stem) || /%[89a-f][\da-f]/i.test(stem);
}

/** By any of the ways in which its name can be read. */
export function roleOf(name: string): ImageRole {
  const stem = withoutExtension(name);
  const readings = encodingsOf(stem).flatMap((bytes) =>
    ['utf-8', 'shift_jis', 'gbk', 'big5', 'euc-kr'].map((page) => new TextDecoder(page).decode(fromByteString(bytes))),
  );
  const roles = Object.keys(ROLES) as (keyof typeof ROLES)[];
  return roles.find((role) => [stem, ...readings].some((text) => ROLES[role].test(text))) ?? 'colour';
}

/** The words and numbers of a name that no code page changes. */
const wordsOf = (stem: string): string[] =>
  stem
    .replace(GARBLED, ' ')
    .toLowerCase()
    .match(/[a-z]{2,}|\d+/g) ?? [];

export function mayStandIn(image: string, reference: string): boolean {
  // A name that survived whole means a file that is missing.
  if (!isGarbled(reference) || typeOf(image) !== typeOf(reference)) return false;
  const role = roleOf(image);
  if (role === 'picture' || (roleOf(reference) !== 'colour' && roleOf(reference) !== role)) return false;
  const own = wordsOf(withoutExtension(image));
  const needed = wordsOf(withoutExtension(reference));
  // Someone may have renamed the file in Latin letters, which leaves only the rest to compare.
  const compared = isGarbled(image) ? own : own.filter((word) => needed.includes(word) || /^\d/.test(word));
  return compared.join() === needed.join();
}
