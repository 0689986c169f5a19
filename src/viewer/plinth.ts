// /sdk/plinth.js
import { PlinthViewer } from './element';

if (!customElements.get('plinth-viewer')) customElements.define('plinth-viewer', PlinthViewer);

declare global {
  interface HTMLElementTagNameMap {
    'plinth-viewer': PlinthViewer;
  }
}
