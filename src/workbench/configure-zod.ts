import { config } from 'zod';
import english from 'zod/v4/locales/en.js';

// The page's security policy forbids eval, and reports even zod's test for it. This must run before any schema is made.
config({ jitless: true });
// The bundler drops zod's own choice of English as an unused side effect.
config(english());
