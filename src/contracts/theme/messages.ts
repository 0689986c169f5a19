import { defineMessages } from '../define-messages';

export const themeMessages = defineMessages('theme', {
  pixels: 'Must be from {{min}}px to {{max}}px',
  border: 'Must be none, or a border such as 1px solid #b77878',
  viewerUrl: 'Must be an address such as https://3d.example.com',
});
