import { defineMessages } from '../../contracts/define-messages';

export const panoramaMessages = defineMessages('panorama', {
  unknownFormat: '{{file}}: it is not a Radiance (.hdr) or OpenEXR (.exr) image.',
  tooWide: '{{file}}: it is {{width}} pixels wide, and the limit is {{limit}}. A 1K version is enough.',
  wrongShape: '{{file}}: it is {{width}} × {{height}} pixels. An environment is a panorama twice as wide as high.',
  black: '{{file}}: it is black all over, so it would give no light.',
  noSize: 'its header gives no size for rows from the top left',
  unreadablePixels: 'its pixels cannot be read',
});
