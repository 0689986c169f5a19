export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A start tag. True makes an attribute without a value, and false or undefined leaves it out. */
export function tag(name: string, attributes: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  return `<${name}${given.map(([key, value]) => (value === true ? ` ${key}` : ` ${key}="${escapeHtml(String(value))}"`)).join('')}>`;
}

/** `title` is text. The other parts are markup. */
export function htmlPage({
  title,
  lang = 'en',
  style,
  head = '',
  body,
}: {
  title: string;
  lang?: string;
  style: string;
  head?: string;
  body: string;
}): string {
  return `<!doctype html>
<html lang="${lang}" dir="${lang === 'ar' ? 'rtl' : 'ltr'}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="/icon.svg">
<style>${style}</style>
${head}
</head>
<body>${body}</body>
</html>`;
}
