export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** `title` is text. The other parts are markup. */
export function htmlPage({
  title,
  style,
  head = '',
  body,
}: {
  title: string;
  style: string;
  head?: string;
  body: string;
}): string {
  return `<!doctype html>
<html lang="en">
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
