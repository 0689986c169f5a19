import type { Units } from '../stage';

/** The element's own, or else those of the shopper's country. */
export function unitsOf(element: Element): Units {
  const units = element.getAttribute('units') ?? (navigator.language.endsWith('-US') ? 'imperial' : 'metric');
  return units === 'imperial' ? units : 'metric';
}
