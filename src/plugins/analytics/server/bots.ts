/** Crawlers, link previews and page testers that name themselves. Cubot makes phones. */
const BOT =
  /bot\b|bot[/_-]|crawl|spider|slurp|lighthouse|pagespeed|gtmetrix|pingdom|prerender|phantomjs|facebookexternalhit|bingpreview|google-|-google|googleother|\+https?:/i;

export const isBot = (userAgent = ''): boolean => BOT.test(userAgent.replace(/cubot/gi, ''));
